// A screen's form, from the parts that the server declares.
import { addRow, removeRow, startOver, submit, undo, uploadFleet } from "./actions.js";
import { control, filePicker, shownText } from "./controls.js";
import { html, nothing } from "./lit-html.js";

export function form(screen) {
  const onSubmit = (event) => {
    event.preventDefault();
    submit(screen);
  };
  return html`<form novalidate @submit=${onSubmit}>
    <div class="settings">
      <h2>${screen.title}</h2>
      ${screen.intro ? html`<p class="note">${screen.intro}</p>` : nothing}
      ${screen.command === "fleet" ? filePicker("Upload a workbook or a YAML file", (file) => uploadFleet(screen, file)) : nothing}
      ${screen.warnings.map((text) => html`<p class="warning">${text}</p>`)}
      ${screen.parts.map((each) => part(screen, each))}
    </div>
    <div class="buttons">
      <button type="submit" ?hidden=${!screen.action}>${screen.action}</button>
      <button type="button" ?disabled=${!screen.earlier.length} @click=${() => undo(screen)}>Undo</button>
      <button type="button" @click=${() => startOver(screen)}>Start over</button>
    </div>
  </form>`;
}

// Returns every control of the form, each with its path as its name.
export function controlsOf(screen, parts = screen.parts) {
  return parts.flatMap((each) => {
    if (each.type === "fold") return controlsOf(screen, each.parts);
    return each.type === "rows" ? screen.rowsOf(each.name).flatMap((number) => controlsOfRow(screen, each, number)) : [each];
  });
}

function part(screen, declared) {
  if (declared.type === "control") return control(screen, declared);
  if (declared.type === "rows") return rows(screen, declared);
  const controls = controlsOf(screen, declared.parts), filled = controls.filter((each) => shownText(screen, each.name));
  const summary = filled.map((each) => (each.widget === "lines" ? shownText(screen, each.name) : `${each.label}: ${shownText(screen, each.name)}`)).join(" · ");
  const isOpen = controls.length === 1 && filled.length === 1;
  return fold(screen, declared.title, [declared.title, html`<small>${summary}</small>`], controls, declared.parts.map((each) => part(screen, each)), isOpen);
}

// A fold opens for an error or a conflict, and stays open while that is mended.
function fold(screen, key, title, controls, content, isOpenAtFirst = false) {
  const { errors, notes } = screen.reply;
  const needsALook = controls.some(({ name }) => notes[name]?.is_conflict || errors.some(({ path }) => path === name));
  const onToggle = ({ target }) => (screen.opened[key] = target.open);
  return html`<details .open=${needsALook || (screen.opened[key] ?? isOpenAtFirst)} @toggle=${onToggle}><summary>${title}</summary>${content}</details>`;
}

function rows(screen, declared) {
  const { name, title, noun, hint } = declared;
  const row = (number) => {
    const path = `${name}.${number}`, controls = controlsOfRow(screen, declared, number), own = screen.values[controls[0].name];
    const remove = html`<button type="button" class="small" aria-label="Remove ${own || `this ${noun}`}" @click=${() => removeRow(screen, path)}>Remove</button>`;
    const content = [controls.map((each) => control(screen, each)), remove];
    return name === "offers" ? html`<div class="row">${content}</div>` : fold(screen, path, own || `New ${noun}`, controls, content);
  };
  return html`<fieldset>
    <legend>${title}</legend>
    ${hint ? html`<p class="note">${hint}</p>` : nothing}
    ${screen.rowsOf(name).map(row)}
    <button type="button" class="small" @click=${() => addRow(screen, declared)}>Add a ${noun}</button>
  </fieldset>`;
}

// An uploaded service may have further columns.
function controlsOfRow(screen, { name, controls }, number) {
  const prefix = `${name}.${number}.`, declared = controls.map((each) => ({ ...each, name: prefix + each.name }));
  const further = Object.keys(screen.values).filter((path) => path.startsWith(prefix) && !declared.some((each) => each.name === path));
  return [...declared, ...further.map((path) => ({ name: path, label: path.slice(prefix.length), widget: "text", if_blank: "" }))];
}

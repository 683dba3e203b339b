// One control, with its label, its hint, and what the server says of its value.
import { leave, set, upload } from "./actions.js";
import { html, nothing } from "./lit-html.js";
import { searchBox } from "./search.js";
import { store } from "./store.js";

const WIDGETS = {
  text: (screen, { name, if_blank }, state) => html`<input id=${name} autocomplete="off" spellcheck="false" placeholder=${screen.reply.notes[name]?.value ?? if_blank}
    aria-invalid=${state.invalid} aria-describedby=${state.describedBy} .value=${state.text} @input=${typed(screen, name)} @blur=${() => leave(screen, name)}>`,
  lines: (screen, { name }, state) => html`<textarea id=${name} rows="3" spellcheck="false"
    aria-invalid=${state.invalid} aria-describedby=${state.describedBy} .value=${state.text} @input=${typed(screen, name)}></textarea>`,
  choice(screen, { name, choices, if_blank }, state) {
    const inherited = screen.reply.notes[name]?.value, own = screen.values[name] ?? "";
    const blank = inherited ? (choices[inherited] ?? inherited) : `(${if_blank})`;
    const options = [["", blank], ...Object.entries(choices), ...(own && !Object.hasOwn(choices, own) ? [[own, own]] : [])];
    return html`<select id=${name} aria-invalid=${state.invalid} aria-describedby=${state.describedBy} @change=${({ target }) => set(screen, { [name]: target.value })}>
      ${options.map(([value, label]) => html`<option value=${value} .selected=${value === own}>${label}</option>`)}
    </select>`;
  },
  model: (screen, { name }, state) => [
    searchBox(name, store.known.models, state, (text) => set(screen, { [name]: text })),
    name === "model" ? filePicker("Or upload its config.json", (file) => upload(screen, name, file)) : nothing,
  ],
  device: (screen, { name }, state) => searchBox(name, store.known.devices, state, (text) => set(screen, { [name]: text })),
  file: (screen, { name }, state) => html`<div class="file">
    ${state.text ? html`<span>${state.text}</span><button type="button" class="small" @click=${() => set(screen, { [name]: "" })}>Remove</button>` : nothing}
    ${filePicker(state.text ? "Upload again" : "Upload a file", (file) => upload(screen, name, file), name)}
  </div>`,
};

export function control(screen, declared) {
  const { name, label, hint, widget } = declared;
  const error = screen.reply.errors.find(({ path }) => path === name), note = screen.reply.notes[name];
  const isInherited = note?.value !== undefined && !(name in screen.values);
  const state = { text: shownText(screen, name), invalid: error ? "true" : nothing, describedBy: `${name}/said` };
  const isNoted = note && !error && (note.value === undefined || isInherited);
  const drop = { label: "Drop my value", changes: { [name]: "" } };
  return html`<div class="control ${isInherited ? "inherited" : ""}" data-name=${name}>
    <label for=${name}>${label}</label>
    ${WIDGETS[widget](screen, declared, state)}
    <div id=${state.describedBy}>
      ${error ? html`<p class="error" role="alert">${error.message} ${remedies(screen, error.remedies)}</p>` : nothing}
      ${isNoted ? html`<p class=${note.is_conflict ? "conflict" : "said"}>${note.text} ${note.is_conflict ? remedies(screen, [drop]) : nothing}</p>` : nothing}
      ${hint ? html`<p class="hint">${hint}</p>` : nothing}
    </div>
  </div>`;
}

export function shownText(screen, path) {
  return screen.values[path] ?? screen.reply.notes[path]?.value ?? "";
}

export function remedies(screen, offered, then = () => {}) {
  const apply = (changes) => {
    set(screen, changes);
    then();
  };
  return offered.map(({ label, changes }) => html`<button type="button" class="small" @click=${() => apply(changes)}>${label}</button>`);
}

export function filePicker(label, use, id = nothing) {
  const onChange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // or a mended file of the same name would be no change
    if (file) use(file);
  };
  return html`<label class="picker">${label}<input type="file" id=${id} @change=${onChange}></label>`;
}

function typed(screen, path) {
  return ({ target, inputType, data }) => {
    const isPasted = inputType === "insertFromPaste" || data?.length > 1;
    set(screen, { [path]: target.value }, { typingIn: isPasted ? `${path} pasted` : path, isNew: isPasted });
  };
}

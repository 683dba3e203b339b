// The answer, and what can be taken away of it. One that is no longer of the form is dimmed and offers nothing.
import { cancel, set, submit } from "./actions.js";
import { remedies } from "./controls.js";
import { controlsOf } from "./form.js";
import { html, nothing, render } from "./lit-html.js";
import { matching } from "./search.js";
import { changed, store } from "./store.js";

const DOWNLOADS = { xlsx: "Workbook", csv: "CSV" };
let drawn = null; // the sections whose charts are on the page

export function answerPane(screen) {
  const toggle = () => {
    store.isAnswerExpanded = !store.isAnswerExpanded;
    changed();
  };
  return html`<main class=${store.isAnswerExpanded ? "expanded" : ""}>
    <div class="bar">
      <div id="status" role="status">${status(screen)}</div>
      ${screen.isAnswered ? takeAway(screen) : nothing}
      <button class="small toggle" @click=${toggle}>${store.isAnswerExpanded ? "Settings" : "Expand"}</button>
    </div>
    <div class="scroller">
      ${failures(screen)}
      ${screen.answer ? report(screen) : nothing}
      ${screen.lists_devices ? deviceList(screen) : nothing}
    </div>
  </main>`;
}

// The words are painted first, since charts take longer.
export function drawCharts({ answer }) {
  const sections = answer?.parts.sections;
  if (sections === drawn) return;
  for (const chart of drawn?.querySelectorAll(".js-plotly-plot") ?? []) Plotly.purge(chart);
  drawn = sections;
  if (sections) requestAnimationFrame(() => setTimeout(() => sections === drawn && activate(sections)));
}

function status(screen) {
  const { work, reply, action } = screen;
  if (work) {
    // A search does not know how much is left, so it counts what is done.
    const words = work.stage ? `${work.stage}, which takes some seconds the first time.` : work.done ? `Finished step ${work.done} of the search.` : "Working…";
    return html`<span class="working">${words} <button class="small" @click=${() => cancel(screen)}>Cancel</button></span>`;
  }
  if (reply.errors.length) {
    const show = () => {
      store.isAnswerExpanded = false;
      changed();
      document.querySelector("form .error")?.closest(".control").scrollIntoView({ block: "center" });
    };
    const count = reply.errors.length === 1 ? "One setting needs" : `${reply.errors.length} settings need`;
    return html`${count} mending. <button class="small" @click=${show}>Show</button>`;
  }
  if (screen.status || screen.isAnswered || !action) return screen.status;
  return `${screen.answer ? "The settings have changed. " : ""}Press “${action}” to get the answer.`;
}

function failures(screen) {
  const paths = controlsOf(screen).map(({ name }) => name);
  const unplaced = screen.reply.errors.filter(({ path }) => !paths.includes(path));
  const retry = html`<button class="small" @click=${() => submit(screen)}>Ask again</button>`;
  return [
    screen.failure ? html`<p class="failure" role="alert">${screen.failure} ${screen.isAnswered ? nothing : retry}</p>` : nothing,
    unplaced.map((error) => html`<p class="failure" role="alert">${error.message} ${remedies(screen, error.remedies)}</p>`),
  ];
}

function takeAway({ name, answer }) {
  const download = ([suffix, content]) => {
    const save = () => {
      const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
      Object.assign(document.createElement("a"), { href, download: `${name}.${suffix}` }).click();
    };
    return html`<button class="small" aria-label="Download ${DOWNLOADS[suffix]}" @click=${save}>↓ ${DOWNLOADS[suffix]}</button>`;
  };
  return [Object.entries(answer.downloads).map(download), copier("Copy link", () => location.href)];
}

function report(screen) {
  const { answer, isAnswered } = screen;
  const { header, sections } = (answer.parts ??= parsed(answer.html));
  const offered = remedies(screen, answer.remedies, () => screen.action && submit(screen));
  return html`<div id="answer" class=${isAnswered ? "" : "stale"} ?inert=${!isAnswered}>
    ${header}
    ${offered.length ? html`<p class="remedies">${offered}</p>` : nothing}
    ${sections}
    <div class="sections"><section id="command">
      <h2>The same from the command line</h2>
      <pre>${answer.command}</pre>${copier("Copy", () => answer.command)}
    </section></div>
  </div>`;
}

function parsed(markup) {
  const holder = Object.assign(document.createElement("div"), { innerHTML: markup }); // the server has escaped all that users wrote
  for (const code of holder.querySelectorAll("pre")) {
    const place = document.createElement("div");
    code.after(place);
    render(copier("Copy", () => code.textContent), place);
  }
  return { header: holder.querySelector("header"), sections: holder.querySelector(".sections") };
}

function copier(label, textOf) {
  const copy = async ({ currentTarget: button }) => {
    if (await copied(textOf())) button.dataset.done = " ✓";
    else prompt("This browser lets no page copy. Copy it from here.", textOf());
    setTimeout(() => delete button.dataset.done, 2000);
  };
  return html`<button class="small copy" @click=${copy}>${label}</button>`;
}

// A page that is served over plain HTTP from another machine has no clipboard, but may still copy a selection.
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    return isCopied;
  }
}

function deviceList(screen) {
  const { devices, figures } = store.known;
  const onFilter = ({ target }) => {
    store.deviceFilter = target.value;
    changed();
  };
  const choose = (name) => {
    set(screen, { device: name });
    document.querySelector(".scroller").scrollTop = 0;
  };
  const line = (device) => html`<tr>
    <td><button class="link" @click=${() => choose(device.name)}>${device.name}</button></td>
    ${Object.values(device.figures).map((value) => html`<td class="number">${value?.toLocaleString("en", { maximumFractionDigits: 0 })}</td>`)}
    <td>${device.about}</td>
  </tr>`;
  return html`<div class="sections"><section id="devices">
    <h2>All devices</h2>
    <input type="search" aria-label="Search the devices" placeholder="Search the devices" .value=${store.deviceFilter} @input=${onFilter}>
    <div class="scroll"><table>
      <thead><tr><th>Device</th>${Object.values(figures).map((label) => html`<th class="number">${label}</th>`)}<th>Description</th></tr></thead>
      <tbody>${matching(devices, store.deviceFilter).map(line)}</tbody>
    </table></div>
    <p class="note"><code>tcast devices --format csv</code> gives every figure of every profile.</p>
  </section></div>`;
}

// The address holds the screen and its values. The form shows them, and the server's report answers them.
import { element, screensOf } from "./screens.js";

const TYPING_MS = 50, QUIET_MS = 400;
const [nav, form, status, answer, further] = ["nav", "form", "#status", "#answer", "#further"].map((each) => document.querySelector(each));
const [schema, choices, devices] = await Promise.all(["openapi.json", "choices.json", "v1/devices"].map(async (path) => (await fetch(path)).json()));
let name, screen, request, timer;

const page = {
  values: {},
  address: (values) => `#${name}?${new URLSearchParams(values)}`,
  load(values) {
    history.replaceState(null, "", page.address(values));
    show(screen.isLive);
  },
  // Nothing if it is refused, which is then shown.
  async fetch(path, body, control) {
    clearErrors();
    const reply = await fetch(`v1/${path}`, { method: "POST", body: JSON.stringify(body) });
    return reply.ok ? reply : showErrors((await reply.json()).errors, control);
  },
};
const screens = screensOf({ schema, devices, ...choices }, page);
const action = (text, onclick) => element("button", { className: "action", onclick }, text);
const copier = (text) => action("Copy", async ({ target }) => {
  await navigator.clipboard.writeText(text);
  target.textContent = "Copied";
});

function show(isAsked) {
  const [, wanted, query] = location.hash.match(/^#?(\w*)\??(.*)/);
  const before = name;
  name = Object.hasOwn(screens, wanted) ? wanted : "fit";
  screen = screens[name];
  page.values = query ? Object.fromEntries(new URLSearchParams(query)) : screen.first;
  document.title = `tcast: ${screen.title}`;
  for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.dataset.name === name ? "page" : null;
  const submit = element("button", { type: "submit", hidden: Boolean(screen.isLive) }, screen.action ?? "Answer");
  form.replaceChildren(element("div", {}, element("h2", {}, screen.title), screen.form(), submit));
  if (name !== before) [answer, further].forEach(clear);
  if (isAsked ?? (screen.isLive || query)) ask();
  else outdate();
}

function clear(part) {
  for (const chart of part.querySelectorAll(".js-plotly-plot")) Plotly.purge(chart);
  part.replaceChildren();
}

function remember() {
  page.values = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim?.()));
  history.replaceState(null, "", page.address(page.values));
  nav.querySelector("[aria-current]").href = location.hash;
  screen.refresh?.(form);
}

// An answer that is no longer of what the form says is dimmed, and cannot be downloaded.
function outdate(text = screen.isLive ? "" : `Press “${screen.action}” to get the answer.`) {
  request?.abort();
  clearTimeout(timer);
  answer.classList.add("stale");
  further.querySelector("#take")?.remove();
  status.replaceChildren(text);
}

async function ask() {
  remember();
  outdate("");
  clearErrors();
  let body;
  try {
    body = screen.body(page.values);
  } catch (refusal) {
    return showErrors([refusal]);
  }
  const { signal } = (request = new AbortController());
  const words = element("span", {}, "Working… "), bar = element("progress");
  timer = setTimeout(() => status.replaceChildren(words, bar, action("Cancel", () => outdate("Cancelled."))), QUIET_MS);
  try {
    const options = { method: "POST", body: JSON.stringify(body), headers: { accept: "application/x-ndjson" }, signal };
    for await (const line of lines(await fetch(`v1/${screen.question}?format=report`, options))) {
      const { progress, result = line } = line;
      if (progress?.stage) words.textContent = `${progress.stage}, which takes some seconds the first time. `;
      else if (progress) Object.assign(bar, { max: progress.total, value: progress.done });
      else {
        clearTimeout(timer);
        status.replaceChildren();
        clearErrors();
        result.errors ? showErrors(result.errors) : showAnswer(result, body);
      }
    }
  } catch (error) {
    if (!signal.aborted) outdate(`The server did not answer (${error.message}). Is tcast serve still running?`);
  }
}

async function* lines(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read()).done; ) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
  if (rest) yield JSON.parse(rest);
}

function showAnswer({ html, command }, body) {
  clear(answer);
  answer.innerHTML = html; // the server has escaped all that users wrote
  answer.classList.remove("stale");
  for (const code of answer.querySelectorAll("pre")) code.after(copier(code.textContent));
  const download = (kind, text) => action(text, async () => {
    const reply = await page.fetch(`${screen.question}?format=${kind}`, body);
    if (reply) element("a", { href: URL.createObjectURL(await reply.blob()), download: `${name}.${kind}` }).click();
  });
  const buttons = [download("xlsx", "Download the workbook"), download("csv", "Download CSV")];
  const take = element("section", { id: "take" }, element("h2", {}, "Take it with you"), buttons, element("pre", {}, command), copier(command));
  further.replaceChildren(...[screen.further?.(), take].filter(Boolean));
  if (name === "fleet") answer.querySelector(".sections").prepend(element("p", {}, download("xlsx", "Download the workbook")));
  const first = answer.firstElementChild;
  requestAnimationFrame(() => setTimeout(() => first.isConnected && activate(answer))); // the words come first
}

function clearErrors() {
  for (const each of form.querySelectorAll(".error")) each.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) ["aria-invalid", "aria-describedby"].forEach((key) => each.removeAttribute(key));
}

function showErrors(errors, control) {
  status.replaceChildren();
  const shown = errors.map((each, number) => showError(each, `error-${number}`, control));
  shown[0].scrollIntoView({ block: "nearest" });
}

function showError({ message, field }, id, control) {
  const inOffers = { device: "offers.0.device", price_per_hour: "offers.0.price" }[field];
  const figure = [...form.elements].find((each) => each.name.includes("/") && message.includes(each.name));
  const curve = [...form.elements].find((each) => /^curves.*name$/.test(each.name) && field === `curves.${each.value}`);
  control ??= figure ?? form.elements[curve?.name.replace("name", "hours")] ?? form.elements[field] ?? form.elements[inOffers];
  const error = element("p", { className: "error", id, role: "alert" }, message.replaceAll("`", ""));
  if (!control) return status.appendChild(error);
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", `${control.getAttribute("aria-describedby") ?? ""} ${id}`.trim());
  (control.closest(".row") ?? control.parentElement).append(error);
  for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  return error;
}

for (const [key, { title }] of Object.entries(screens)) {
  nav.append(element("a", { href: `#${key}` }, title));
  nav.lastChild.dataset.name = key;
}
document.body.append(element("datalist", { id: "models" }, choices.models.map((model) => new Option(model))));
form.addEventListener("input", ({ target }) => {
  if (target.type === "file") return;
  // A pasted line names its own model and devices, which the form's would override.
  if (target.name === "from_command" && !page.values.from_command) for (const key of ["model", "num_devices"]) form.elements[key].value = "";
  remember();
  outdate();
  if (screen.isLive) timer = setTimeout(ask, target.tagName === "SELECT" ? 0 : TYPING_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
addEventListener("hashchange", () => show());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => answer.firstChild && activate(answer));
show();

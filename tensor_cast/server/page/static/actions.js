// Everything that changes the store.
import { post, readFile } from "./server.js";
import { CONFIG, changed, store, without } from "./store.js";

const PAUSE_MS = 50;

// `isNew` says that a launch line was pasted or a choice made, to which what was filled in before gives way.
export function set(screen, changes, { typingIn = null, isNew = true, files = null } = {}) {
  const isChanged = (path) => path in changes;
  const leftovers = Object.fromEntries(Object.entries(screen.entry.leftovers).map(([source, paths]) => [source, paths.filter((path) => !isChanged(path))]));
  for (const source of screen.sources.filter(isChanged)) {
    if (isNew || !screen.values[source]) leftovers[source] = screen.filled.map(([path]) => path).filter((path) => !isChanged(path));
  }
  // Outside a row, a blank control shows what it inherits once it is left.
  const values = without({ ...screen.values, ...changes }, (path) => changes[path] === "" && !typingIn && !path.includes("."));
  screen.reply.errors = screen.reply.errors.filter(({ path }) => !isChanged(path));
  replace(screen, { values, leftovers, ...(files && { files: { ...screen.entry.files, ...files }, upload: Date.now() }) }, typingIn);
  if (changes.model) carryModel(screen, changes.model);
}

export function leave(screen, path) {
  screen.typingIn = null;
  if (screen.values[path] !== "" || path.includes(".")) return;
  screen.enter({ values: without(screen.values, (each) => each === path) });
  changed();
}

export function addRow(screen, { name, controls }) {
  const row = `${name}.${(screen.rowsOf(name).at(-1) ?? -1) + 1}`;
  screen.opened[row] = true;
  set(screen, { [`${row}.${controls[0].name}`]: "" });
  document.getElementById(`${row}.${controls[0].name}`).focus();
}

export function removeRow(screen, row) {
  const isOfRow = (path) => path.startsWith(`${row}.`);
  screen.reply.errors = screen.reply.errors.filter(({ path }) => !isOfRow(path));
  replace(screen, { values: without(screen.values, isOfRow) });
}

export function undo(screen) {
  const before = screen.key;
  screen.typingIn = null;
  screen.warnings = [];
  screen.enter(screen.earlier.pop());
  follow(screen, before);
}

export function startOver(screen) {
  replaceAll(screen, screen.example);
}

export async function upload(screen, path, file) {
  await showingFailure(screen, async () => {
    const [name, content] = path === "model" ? [CONFIG, await file.text()] : await readFile(file, store.known.suffixes);
    set(screen, { [path]: name }, { files: { [name]: content } });
  });
}

export async function uploadFleet(screen, file) {
  await showingFailure(screen, async () => {
    const { values, warnings } = await post("fleet-file", { files: Object.fromEntries([await readFile(file, store.known.suffixes)]) });
    replaceAll(screen, values);
    screen.warnings = warnings;
  });
}

export function openLink(hash) {
  const [, name, query] = hash.match(/^#?(\w*)\??(.*)/);
  const screen = (store.screen = Object.hasOwn(store.screens, name) ? store.screens[name] : store.screens.fit);
  const isAnothers = query && query !== screen.query;
  Object.assign(store, { search: null, isAnswerExpanded: false });
  if (isAnothers) {
    const { config, ...values } = Object.fromEntries(new URLSearchParams(query));
    replaceAll(screen, values, config ? { [CONFIG]: config } : {});
  }
  if (!screen.isAnswered && !screen.work) ask(screen, !screen.action || Boolean(isAnothers) || screen.askedKey === screen.key);
  changed();
}

export async function submit(screen) {
  if (!(await ask(screen, true)) || screen !== store.screen) return;
  document.querySelector(".scroller").scrollTop = 0;
  document.querySelector("[aria-invalid]")?.scrollIntoView({ block: "center" });
  store.isAnswerExpanded = screen.isAnswered;
  changed();
}

export function cancel(screen) {
  stop(screen);
  Object.assign(screen, { status: "Cancelled.", askedKey: null });
  screen.save();
  changed();
}

export function redrawAnswers() {
  for (const { answer } of Object.values(store.screens)) delete answer?.parts;
  changed();
}

function replaceAll(screen, values, files = {}) {
  Object.assign(screen, { reply: { errors: [], notes: {} }, warnings: [] });
  replace(screen, { values, files, leftovers: {}, upload: Date.now() }, null, true);
}

function replace(screen, parts, typingIn = null, needsCheck = false) {
  const before = screen.key;
  screen.remember(typingIn);
  screen.enter(parts);
  follow(screen, needsCheck ? null : before);
}

// A quick question is asked again after a change. A long one is only checked, until its button is pressed.
function follow(screen, keyBefore) {
  if (screen.key !== keyBefore) {
    stop(screen);
    screen.timer = setTimeout(() => ask(screen, !screen.action), screen.typingIn ? PAUSE_MS : 0);
  }
  changed();
}

function stop(screen) {
  clearTimeout(screen.timer);
  screen.request?.abort();
  Object.assign(screen, { work: null, status: "" });
}

// Returns whether the server replied. Any change aborts the request, so a reply is always of the current entry.
async function ask(screen, isAsked) {
  stop(screen);
  const { signal } = (screen.request = new AbortController());
  const { values, files, leftovers } = screen.entry;
  Object.assign(screen, { failure: "", work: isAsked ? {} : null, askedKey: isAsked ? screen.key : screen.askedKey });
  screen.save();
  changed();
  const onProgress = (progress) => {
    screen.work &&= progress;
    changed();
  };
  const reply = await post("answer", { screen: screen.name, values, files, leftovers, is_asked: isAsked }, signal, onProgress).catch((error) => ({ error }));
  if (signal.aborted) return false;
  screen.work = null;
  if (reply.error) screen.failure = reply.error.message;
  else take(screen, reply);
  changed();
  return !reply.error;
}

function take(screen, { errors, notes, dropped, answer, line_in_link }) {
  const [modelBefore, model] = [screen.reply.notes.model?.value, notes.model?.value];
  screen.reply = { errors, notes };
  screen.enter({ values: without(screen.values, (path) => dropped.includes(path)), link: [screen.values.from_command, line_in_link] });
  if (model && (dropped.includes("model") || model !== (modelBefore ?? model))) carryModel(screen, model);
  if (!answer) return;
  screen.answer = { ...answer, key: (screen.askedKey = screen.key) };
  screen.save();
}

// A screen with a launch line has its own model.
function carryModel(from, model) {
  const files = model === CONFIG ? { [CONFIG]: from.entry.files[CONFIG] } : {};
  for (const screen of Object.values(store.screens)) {
    if (screen === from || !screen.example.model || screen.values.from_command) continue;
    stop(screen);
    screen.remember();
    screen.enter({ values: { ...screen.values, model }, files: { ...screen.entry.files, ...files }, upload: Date.now() });
    if (screen === store.screen) follow(screen, null); // a reply may come after its own screen was left
  }
}

async function showingFailure(screen, work) {
  screen.failure = "";
  try {
    await work();
  } catch (error) {
    screen.failure = `The file was not taken. ${error.message}`;
  }
  changed();
}

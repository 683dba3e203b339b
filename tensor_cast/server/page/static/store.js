// The state of every screen. What the user has entered is saved in the browser, and the address repeats it.
// A value's name is its path, such as offers.0.device.

export const CONFIG = "config.json";
const MOST_UNDONE = 100;

export const store = {
  known: null, // the server's declarations
  screens: {},
  screen: null,
  search: null, // the open list of models or devices
  deviceFilter: "",
  isAnswerExpanded: false, // on a phone
};
let draw;

class Screen {
  reply = { errors: [], notes: {} };
  answer = null; // with the key of the entry that it answers
  work = null; // the question that is being answered
  status = "";
  failure = "";
  warnings = []; // of an uploaded fleet
  opened = {};
  earlier = [];
  typingIn = null;

  constructor(name, declared) {
    Object.assign(this, declared, { name });
    const { askedKey, ...entry } = saved(name);
    this.askedKey = askedKey;
    // `leftovers` has, for a launch line or a workload, the controls that were filled in before it was.
    this.entry = { values: this.example, files: {}, leftovers: {}, upload: 0, ...entry };
  }

  get values() {
    return this.entry.values;
  }

  get filled() {
    return Object.entries(this.values).filter(([, text]) => text.trim());
  }

  // Two entries with the same key ask the same question.
  get key() {
    return JSON.stringify([this.filled.sort(), Object.keys(this.entry.files).length && this.entry.upload]);
  }

  get isAnswered() {
    return this.answer?.key === this.key;
  }

  get query() {
    const config = this.values.model === CONFIG && this.entry.files[CONFIG];
    // A launch line may hold a key, so the address has only what the server has said may stand for it.
    const [line, lineInLink] = this.entry.link ?? [];
    const shared = this.filled.flatMap(([path, text]) => (path !== "from_command" ? [[path, text]] : text === line ? [[path, lineInLink]] : []));
    return String(new URLSearchParams([...shared, ...(config ? [["config", config]] : [])]));
  }

  // One undo takes back all that was typed into one control in a row.
  remember(typingIn = null) {
    if (!typingIn || typingIn !== this.typingIn) this.earlier = [...this.earlier.slice(-MOST_UNDONE), this.entry];
    this.typingIn = typingIn;
  }

  // A file is kept only for as long as a control names it.
  enter(parts) {
    const entry = { ...this.entry, ...parts }, named = Object.values(entry.values);
    this.entry = { ...entry, files: Object.fromEntries(Object.entries(entry.files).filter(([name]) => named.includes(name))) };
    this.save();
  }

  save() {
    const state = { ...this.entry, askedKey: this.askedKey };
    const isSaved = tryToSave(this.name, state) || tryToSave(this.name, { ...state, files: {} });
    if (!isSaved) this.failure = "This browser saves nothing for the page, so a reload keeps only the screen in view.";
  }

  rowsOf(part) {
    const numbers = Object.keys(this.values).map((path) => path.split(".")).filter(([own]) => own === part).map(([, number]) => Number(number));
    return [...new Set(numbers)].filter(Number.isInteger).sort((one, other) => one - other);
  }
}

export function start(known, drawing) {
  draw = drawing;
  store.known = known;
  for (const [name, declared] of Object.entries(known.screens)) store.screens[name] = new Screen(name, declared);
}

export function changed() {
  const address = `#${store.screen.name}?${store.screen.query}`;
  draw();
  if (location.hash !== address || !history.state) history.replaceState({ isOwn: true }, "", address);
}

export function without(values, isDropped) {
  return Object.fromEntries(Object.entries(values).filter(([path]) => !isDropped(path)));
}

function saved(name) {
  try {
    return JSON.parse(localStorage.getItem(`tcast/${name}`)) ?? {};
  } catch {
    return {};
  }
}

function tryToSave(name, state) {
  try {
    localStorage.setItem(`tcast/${name}`, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}

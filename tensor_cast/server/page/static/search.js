// A box that finds a model or a device by any part of its name. What is typed counts once it is chosen or left.
import { html, nothing } from "./lit-html.js";
import { changed, store } from "./store.js";

const squeezed = (text) => text.toLowerCase().replace(/[\s_-]/g, "");

// The nearest come first: those whose names hold the text, and of those the shortest.
export function matching(items, text) {
  const words = text.split(/[\s/]+/).map(squeezed).filter(Boolean);
  const distance = ({ name }) => name.split("/").at(-1).length + (squeezed(name).includes(squeezed(text)) ? 0 : 100);
  const found = items.filter(({ name, about }) => words.every((word) => squeezed(`${name}/${about}`).includes(word)));
  return words.length ? found.sort((one, other) => distance(one) - distance(other)) : found;
}

export function searchBox(path, items, state, use) {
  const search = store.search?.path === path ? store.search : null;
  const found = search ? matching(items, search.text ?? "") : [];
  const open = (text, index) => {
    store.search = { path, text, index };
    changed();
    document.querySelector("[role=option][aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  };
  const close = (text) => {
    store.search = null;
    if (text !== undefined && text !== state.text) use(text.trim());
    else changed();
  };
  const onKey = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) open(search?.text, Math.max(0, Math.min(found.length - 1, (search?.index ?? -1) + step)));
    else if (search && event.key === "Enter") close(found[search.index]?.name ?? search.text);
    else if (search && event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
  const onClick = ({ target }) => {
    if (search) return;
    target.select();
    open(undefined, -1);
  };
  const option = ({ name, about }, index) =>
    html`<li role="option" id="${path}/${index}" aria-selected=${index === search.index} @click=${() => close(name)}>${name} <small>${about}</small></li>`;
  return html`<div class="search">
    <input id=${path} role="combobox" autocomplete="off" spellcheck="false" placeholder="Type to search" aria-autocomplete="list"
      aria-expanded=${found.length > 0} aria-controls="${path}/list" aria-activedescendant=${found[search?.index] ? `${path}/${search.index}` : nothing}
      aria-invalid=${state.invalid} aria-describedby=${state.describedBy} .value=${search?.text ?? state.text}
      @input=${({ target }) => open(target.value, target.value.trim() ? 0 : -1)} @keydown=${onKey} @click=${onClick} @blur=${() => search && close(search.text)}>
    <ul role="listbox" id="${path}/list" tabindex="-1" ?hidden=${!found.length} @mousedown=${(event) => event.preventDefault()}>${found.map(option)}</ul>
  </div>`;
}

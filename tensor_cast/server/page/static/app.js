// Draws the whole page from the store, whenever that changes.
import { answerPane, drawCharts } from "./answer.js";
import { openLink, redrawAnswers } from "./actions.js";
import { form } from "./form.js";
import { html, nothing, render } from "./lit-html.js";
import { start, store } from "./store.js";

function draw() {
  const { screen, screens } = store;
  const link = ({ name, title }) => html`<a href="#${name}" aria-current=${name === screen.name ? "page" : nothing}>${title}</a>`;
  document.title = `tcast: ${screen.title}`;
  render(html`<nav aria-label="Questions"><b>tcast</b>${Object.values(screens).map(link)}</nav>${form(screen)}${answerPane(screen)}`, document.body);
  drawCharts(screen);
}

// An address that this page wrote is out of date when the user goes back to it, and the store is not.
function follow(event) {
  openLink(event && history.state?.isOwn ? location.hash.split("?")[0] : location.hash);
  for (const pane of document.querySelectorAll(".settings, .scroller")) pane.scrollTop = 0;
  document.querySelector("nav [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
}

try {
  start(await (await fetch("page/declarations")).json(), draw);
} catch (error) {
  render(html`<p class="warning" role="alert">The page could not be loaded (${error.message}). Is tcast serve still running?</p>`, document.body);
  throw error;
}
addEventListener("hashchange", follow);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawAnswers);
follow();

// A site's list of matches, with its filters. They are kept after the # of the address.
"use strict";

/** @typedef {[bot: number, outcome: string, trouble: string, killed: boolean]} Seating */
/** @typedef {[index: number, map: string, verdict: string, seats: Seating[], round: number]} Listing rounds count from 1 */

const PAGE_ROWS = 100;
const NAMED_SEATS = 6; // of a larger table, only those that are filtered for

class MatchList {
  /** @param {{bots: [slug: string, label: string][], matches: Listing[], rounds: string[]}} list */
  constructor(list) {
    this.list = list;
    this.page = 0;
    this.filters = ["bot", "against", "result", "round"].map((id) => byId(id, HTMLSelectElement));
    const byLabel = [...list.bots].sort((a, b) => a[1].localeCompare(b[1]));
    for (const select of this.filters.slice(0, 2)) select.append(...byLabel.map(([slug, label]) => new Option(label, slug)));
    this.filters[3].append(...list.rounds.map((name, i) => new Option(name, String(i + 1))));
    for (const select of this.filters) select.addEventListener("change", () => this.turnTo(0));
    byId("previous", HTMLButtonElement).addEventListener("click", () => this.turnTo(this.page - 1));
    byId("next", HTMLButtonElement).addEventListener("click", () => this.turnTo(this.page + 1));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("pageshow", () => this.followAddress()); // a browser refills the filters as it likes on going back
    this.followAddress();
  }

  followAddress() {
    const settings = addressSettings();
    for (const select of this.filters) {
      select.value = settings.get(select.id) ?? "";
      select.selectedIndex = Math.max(select.selectedIndex, 0);
    }
    this.page = Math.floor(Number(settings.get("page")) || 1) - 1;
    this.draw();
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    const settings = new URLSearchParams(this.filters.filter((select) => select.value).map((select) => [select.id, select.value]));
    if (page > 0) settings.set("page", String(page + 1));
    history.replaceState(null, "", `#${settings}`);
    this.draw();
    scrollTo(0, 0);
  }

  draw() {
    const [bot, against] = this.filters.map((select) => this.list.bots.findIndex(([slug]) => slug === select.value));
    const result = this.filters[2].value;
    const round = Number(this.filters[3].value);
    /** @param {Seating} seat */
    const isWanted = ([who, outcome, trouble, killed]) =>
      (bot < 0 || who === bot) && [outcome, "", trouble && (killed ? "fault" : "warning")].includes(result);
    const found = this.list.matches.filter(([, , , seats, playedIn]) => (!round || playedIn === round) &&
      seats.some((seat) => isWanted(seat) && (against < 0 || seats.some((other) => other !== seat && other[0] === against))));
    const lastPage = Math.max(Math.ceil(found.length / PAGE_ROWS) - 1, 0);
    this.page = clamp(this.page, 0, lastPage);
    const first = this.page * PAGE_ROWS;
    const shown = found.slice(first, first + PAGE_ROWS);
    byId("rows", HTMLElement).replaceChildren(...shown.map((listing) => this.row(listing, [bot, against])));
    byId("count", HTMLElement).textContent = found.length ? `${first + 1} to ${first + shown.length} of ${found.length}` : "No match fits.";
    byId("previous", HTMLButtonElement).disabled = this.page === 0;
    byId("next", HTMLButtonElement).disabled = this.page === lastPage;
  }

  /**
   * @param {Listing} listing
   * @param {number[]} wanted bots
   */
  row([index, map, verdict, seats], wanted) {
    const link = element("a", "", `#${index}`);
    link.href = `matches/${index}.html`;
    const named = seats.filter(([bot, outcome]) => seats.length <= NAMED_SEATS || outcome === "won" || wanted.includes(bot));
    const bots = named.map(([bot, outcome, trouble]) =>
      element("span", `seat ${outcome}`, this.list.bots[bot][1], trouble ? element("span", "bad", ` (${trouble})`) : ""));
    if (named.length < seats.length) bots.push(element("span", "seat muted", `${seats.length - named.length} others`));
    return element("tr", "", element("td", "", link), element("td", "text", ...bots), element("td", "text wide", map), element("td", "text", verdict));
  }
}

new MatchList(JSON.parse(byId("list", HTMLScriptElement).text));

// What the bots wrote, with their faults among it, up to the present turn.
"use strict";

const LOG_PAGE = 300; // earlier lines that are laid out at first, and then at each request for more

/** @typedef {{frame: number, seat: number, text: string, kind?: string, until?: number}} Note A fault has a kind, and a cut has the frame that it lasts until. */

class Log {
  /**
   * @param {Reel} reel
   * @param {(seat: number) => void} choose
   */
  constructor(reel, choose) {
    const { stderr, marks, incidents } = reel.film;
    this.reel = reel;
    this.box = byId("log", HTMLElement);
    this.lines = byId("lines", HTMLElement);
    /** @type {Note[]} */
    const written = stderr.map(([frame, seat, text, until]) => ({ frame, seat, text, until }));
    const longMarks = marks.filter((mark) => mark[4].length > SHORT_MARK).map(([frame, seat, , , text, x, y]) => ({ frame, seat, text: `@mark ${x} ${y} ${text}` }));
    /** @type {Note[]} */
    this.all = [...written, ...longMarks, ...incidents].sort((a, b) => a.frame - b.frame);
    this.cuts = written.filter((note) => note.until !== undefined);
    this.notes = this.all; // that pass the filter
    this.from = 0; // the first of those that is laid out
    this.shown = { at: -1, chosen: -1 };
    byId("notes", HTMLElement).hidden = this.all.every((note) => note.kind === "out");
    byId("more", HTMLButtonElement).addEventListener("click", () => this.showMore());
    byId("unfilter", HTMLButtonElement).addEventListener("click", () => choose(-1));
    this.box.addEventListener("scroll", () => {
      if (this.box.scrollTop === 0 && this.from > 0) this.showMore();
    });
  }

  /**
   * Leaves the reader's place alone unless the turn or the filter has changed.
   * @param {number} chosen the seat to single out, or -1
   */
  draw(chosen) {
    const { at } = this.reel;
    if (at === this.shown.at && chosen === this.shown.chosen) return;
    if (chosen !== this.shown.chosen) this.filter(chosen);
    this.shown = { at, chosen };
    const now = countWhile(this.notes, (note) => note.frame < at);
    const end = countWhile(this.notes, (note) => note.frame <= at);
    this.layOut(Math.max(now - LOG_PAGE, 0), end);
    const rows = /** @type {HTMLElement[]} */ ([...this.lines.children]);
    rows.forEach((row, i) => row.classList.toggle("earlier", this.from + i < now));
    byId("nothing", HTMLElement).hidden = end > 0;
    this.tellCuts(chosen);
    const present = rows.slice(now - this.from);
    const wanted = present.find((row) => row.classList.contains("incident")) ?? present[0];
    this.box.scrollTop = wanted ? wanted.offsetTop - 20 : this.box.scrollHeight;
  }

  /**
   * Hides other bots' stderr, but never a fault.
   * @param {number} chosen
   */
  filter(chosen) {
    this.notes = this.all.filter((note) => chosen < 0 || note.kind || note.seat === chosen);
    this.lines.replaceChildren();
    const hidden = this.all.length - this.notes.length;
    byId("filter", HTMLElement).hidden = hidden === 0;
    byId("filtered", HTMLElement).textContent = `${counted(hidden, "line")} of other bots hidden.`;
  }

  /** @param {number} chosen */
  tellCuts(chosen) {
    const { at, film } = this.reel;
    const cuts = this.cuts.filter((cut) => cut.frame <= at && at <= (cut.until ?? 0) && (chosen < 0 || cut.seat === chosen));
    const labels = new Set(cuts.map((cut) => film.players[cut.seat].label));
    byId("cuts", HTMLElement).textContent = labels.size > 0 ? `The record lacks stderr of this turn from ${[...labels].join(", ")}.` : "";
  }

  /**
   * Makes the rows those of a range of notes, and keeps the ones that are there already.
   * @param {number} from
   * @param {number} to
   */
  layOut(from, to) {
    const rows = [...this.lines.children];
    const keptFrom = clamp(this.from, from, to);
    const keptTo = clamp(this.from + rows.length, keptFrom, to);
    rows.forEach((row, i) => {
      if (this.from + i < keptFrom || this.from + i >= keptTo) row.remove();
    });
    this.lines.prepend(this.rows(from, keptFrom));
    this.lines.append(this.rows(keptTo, to));
    this.from = from;
    const more = byId("more", HTMLButtonElement);
    more.hidden = from === 0;
    more.textContent = `${counted(from, "earlier line")}: show more`;
  }

  showMore() {
    const below = this.box.scrollHeight - this.box.scrollTop;
    this.layOut(Math.max(this.from - LOG_PAGE, 0), this.from + this.lines.childElementCount);
    this.box.scrollTop = this.box.scrollHeight - below;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  rows(from, to) {
    const { film } = this.reel;
    const rows = document.createDocumentFragment();
    for (const note of this.notes.slice(from, to)) {
      const text = element("span", "text", note.text);
      if (note.kind) text.prepend(element("b", "", `${film.players[note.seat].label}, ${note.kind}: `));
      const row = element("div", "note earlier", element("span", "muted", String(film.frames[note.frame].t)), seatBadge(film, note.seat), text);
      row.classList.toggle("incident", note.kind !== undefined);
      row.classList.toggle("cut", note.until !== undefined);
      rows.append(row);
    }
    return rows;
  }
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

// The lists beside the board: the bots, and what they wrote or did wrong.
"use strict";

const EARLIER_NOTES = 40; // lines shown from before the present turn
const MARK_SLOTS = 100; // places along the timeline

class Roster {
  /**
   * @param {Reel} reel
   * @param {(seat: number) => void} choose
   */
  constructor(reel, choose) {
    this.reel = reel;
    const list = byId("players", HTMLElement);
    list.classList.toggle("many", reel.film.players.length > 4);
    this.rows = reel.film.players.map((player, seat) => {
      const [status, move, result, used] = ["status", "move", "result", ""].map((name) => element("span", name));
      const name = player.label.startsWith(player.name.replaceAll(" ", "-")) ? "" : player.name;
      const who = element("span", "who", element("b", "", player.label), " ", element("span", "muted", name));
      const row = element("button", "player", seatBadge(reel.film, seat),
        element("span", "line", who, result), element("span", "line", status, move), element("span", "meter", used));
      row.type = "button";
      row.title = `Single out ${player.label}`;
      row.addEventListener("click", () => choose(seat));
      used.style.background = seatColour(seat);
      list.append(row);
      return { row, status, move, result, used };
    });
  }

  /** @param {number} chosen the seat to single out, or -1 */
  draw(chosen) {
    const { reel } = this;
    const { limit, players } = reel.film;
    this.rows.forEach(({ row, status, move, result, used }, seat) => {
      const { text, out } = reel.seats[seat];
      const latest = reel.latestMove(seat);
      row.setAttribute("aria-pressed", String(seat === chosen));
      row.classList.toggle("out", out);
      result.textContent = (reel.at === reel.last && players[seat].result) || (out ? "out" : "");
      status.textContent = text === result.textContent ? "" : text;
      move.replaceChildren(...(latest ? [element("kbd", "", latest.text), ` ${formatTime(latest.ms)}`] : []));
      move.classList.toggle("muted", latest?.frame !== reel.at);
      used.style.width = `${latest && limit ? Math.min(100, (100 * latest.ms) / limit) : 0}%`;
    });
  }
}

class Log {
  /** @param {Reel} reel */
  constructor(reel) {
    this.reel = reel;
    this.box = byId("log", HTMLElement);
    const stderr = reel.film.stderr.map(([frame, seat, text]) => ({ frame, seat, text, kind: "" }));
    this.notes = [...stderr, ...reel.film.incidents].sort((a, b) => a.frame - b.frame);
    this.bySeat = reel.film.players.map((_, seat) => this.notes.filter((note) => note.seat === seat));
    byId("notes", HTMLElement).hidden = this.notes.length === 0;
  }

  /** @param {number} chosen the seat to single out, or -1 */
  draw(chosen) {
    const { at, film } = this.reel;
    const notes = this.bySeat[chosen] ?? this.notes;
    const now = countWhile(notes, (note) => note.frame < at);
    const first = Math.max(now - EARLIER_NOTES, 0);
    const shown = notes.slice(first, countWhile(notes, (note) => note.frame <= at));
    const rows = document.createDocumentFragment();
    for (const note of shown) {
      const text = element("span", "text", note.text);
      if (note.kind) text.prepend(element("b", "", `${film.players[note.seat].label}, ${note.kind}: `));
      const row = element("div", "note", element("span", "muted", String(film.frames[note.frame].t)), seatBadge(film, note.seat), text);
      row.classList.toggle("incident", note.kind !== "");
      row.classList.toggle("earlier", note.frame < at);
      rows.append(row);
    }
    this.box.replaceChildren(shown.length > 0 ? rows : element("span", "muted", "Nothing yet."));
    const present = this.box.children[now - first];
    this.box.scrollTop = present instanceof HTMLElement ? present.offsetTop - 24 : this.box.scrollHeight;
  }
}

/**
 * Marks faults, late answers and illegal moves on the timeline, with ticks where there is stderr.
 * @param {Reel} reel
 * @param {(frame: number) => void} seek
 */
function markTimeline(reel, seek) {
  const { film } = reel;
  /** @type {Map<string, HTMLElement>} one of a kind in each place */
  const marks = new Map();
  /**
   * @param {number} frame
   * @param {string} kind
   * @param {() => HTMLElement} make
   */
  const put = (frame, kind, make) => {
    const share = frame / Math.max(reel.last, 1);
    const key = `${kind} ${Math.round(share * MARK_SLOTS)}`;
    if (marks.has(key)) return;
    const mark = make();
    mark.style.left = `${100 * share}%`;
    marks.set(key, mark);
  };
  for (const [frame] of film.stderr) put(frame, "stderr", () => element("span", "tick"));
  for (const { frame, seat, kind } of film.incidents) {
    const playsOn = kind === "late" || kind === "illegal";
    put(frame, kind, () => {
      const mark = element("button", playsOn ? "mark" : "mark fatal", playsOn ? (kind === "late" ? "L" : "!") : "×");
      mark.type = "button";
      mark.title = `Turn ${film.frames[frame].t}: ${film.players[seat].label}, ${kind}`;
      mark.setAttribute("aria-label", mark.title);
      mark.addEventListener("click", () => seek(frame));
      return mark;
    });
  }
  byId("marks", HTMLElement).append(...marks.values());
}

// Faults and deaths: their list, and their marks on the timeline.
"use strict";

const MARK_PITCH = 26; // CSS pixels from one mark to the next, at least
const TICK_SLOTS = 100; // places along the timeline that show stderr

/** @type {Record<string, string | undefined>} for the kinds after which a bot plays on */
const WARNING_SIGNS = { late: "L", illegal: "!" };

/**
 * An incident in one line.
 * @param {Film} film
 * @param {Incident} incident
 */
function describeIncident(film, { seat, kind, text }) {
  return `${film.players[seat].label}, ${kind}${text ? ": " : ""}${text.split("\n")[0]}`;
}

/**
 * The frame of the next of some incidents, coming round to the first.
 * @param {Incident[]} incidents at least one
 * @param {number} at
 */
function nextFrameOf(incidents, at) {
  return (incidents.find((incident) => incident.frame > at) ?? incidents[0]).frame;
}

class FaultList {
  /**
   * @param {Reel} reel
   * @param {(frame: number) => void} seek
   */
  constructor(reel, seek) {
    const { film } = reel;
    this.reel = reel;
    this.box = byId("incidents", HTMLElement);
    this.rows = film.incidents.map((incident) => {
      const turn = element("span", "muted", String(film.frames[incident.frame].t));
      const row = element("button", "", turn, seatBadge(film, incident.seat), element("span", "", describeIncident(film, incident)));
      row.type = "button";
      row.addEventListener("click", () => seek(incident.frame));
      this.box.append(row);
      return row;
    });
    /** @type {HTMLElement[]} the rows of the present turn */
    this.current = [];
    byId("troubles", HTMLElement).hidden = this.rows.length === 0;
    byId("tally", HTMLElement).textContent = String(this.rows.length);
  }

  draw() {
    const before = this.current;
    this.current = this.rows.slice(...this.reel.present(this.reel.film.incidents, (incident) => incident.frame));
    const [first] = this.current;
    if (first === before[0]) return;
    for (const row of before) row.removeAttribute("aria-current");
    for (const row of this.current) row.setAttribute("aria-current", "true");
    if (first) this.box.scrollTop = clamp(this.box.scrollTop, first.offsetTop + first.offsetHeight - this.box.clientHeight, first.offsetTop);
  }
}

/**
 * Marks the incidents on the timeline, with ticks where there is stderr. Those that are too
 * close for its present width share one mark, which counts them and goes to each in turn.
 * @param {Reel} reel
 * @param {(frame: number) => void} seek
 */
function markTimeline(reel, seek) {
  const { film } = reel;
  const box = byId("marks", HTMLElement);
  const frames = Math.max(reel.last, 1);
  const ticks = [...new Set(film.stderr.map(([frame]) => Math.round((frame / frames) * TICK_SLOTS)))].map((slot) => {
    const tick = element("span", "tick");
    tick.style.left = `${(100 * slot) / TICK_SLOTS}%`;
    return tick;
  });
  const apart = (MARK_PITCH * frames) / box.clientWidth;
  /** @type {Incident[][]} */
  const groups = [];
  for (const incident of film.incidents) {
    const group = groups.at(-1);
    if (group && incident.frame - group[0].frame < apart) group.push(incident);
    else groups.push([incident]);
  }
  box.replaceChildren(...ticks, ...groups.map((group) => {
    const mark = timelineMark(film, group);
    mark.style.left = `${(100 * group[0].frame) / frames}%`;
    mark.addEventListener("click", () => seek(nextFrameOf(group, reel.at)));
    return mark;
  }));
}

/**
 * @param {Film} film
 * @param {Incident[]} group
 */
function timelineMark(film, group) {
  const mostNamed = 5;
  const isDeath = group.every(({ kind }) => kind === "out");
  const isFatal = group.some(({ kind }) => !WARNING_SIGNS[kind]);
  const count = group.length > 99 ? "99+" : String(group.length);
  const mark = element("button", "mark", group.length > 1 ? count : (WARNING_SIGNS[group[0].kind] ?? "×"));
  if (isFatal) mark.classList.add(isDeath ? "death" : "fatal");
  const lines = group.slice(0, mostNamed).map(({ frame, seat, kind }) => `Turn ${film.frames[frame].t}: ${film.players[seat].label}, ${kind}`);
  if (group.length > mostNamed) lines.push(`and ${group.length - mostNamed} more`);
  mark.type = "button";
  mark.title = lines.join("\n");
  mark.setAttribute("aria-label", mark.title);
  return mark;
}

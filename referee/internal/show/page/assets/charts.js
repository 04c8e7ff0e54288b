// Charts of the whole match, with a line for each seat.
"use strict";

const CHART_POINTS = 500; // a longer line is thinned to this many stretches

/** @typedef {[frame: number, value: number][]} Series */
/** @typedef {{value: number, text: string, strong?: boolean}} Rule A labelled level line. */

class Chart {
  /**
   * @param {HTMLElement} section
   * @param {string} title
   * @param {Reel} reel
   * @param {Series[]} series by seat
   * @param {Rule[]} rules from the bottom to the top of the chart
   * @param {(frame: number) => void} seek
   */
  constructor(section, title, reel, series, rules, seek) {
    this.reel = reel;
    const low = rules[0].value;
    const span = rules[rules.length - 1].value - low || 1;
    /** @param {number} value */
    const y = (value) => 100 - (100 * (value - low)) / span;
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    svg.setAttribute("viewBox", "0 0 100 100");
    svg.setAttribute("preserveAspectRatio", "none");
    this.cursor = element("div", "cursor");
    const plot = element("div", "plot", ...rules.map((rule) => {
      const line = element("div", rule.strong ? "rule strong" : "rule", element("span", "", rule.text));
      line.style.top = `${y(rule.value)}%`;
      return line;
    }), svg, this.cursor);
    const drawn = series.map((points) => thin(points, reel.last));
    this.lines = drawn.map((points, seat) => {
      const line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
      // The first point is doubled, so that a line of one is a dot.
      line.setAttribute("points", [...points.slice(0, 1), ...points].map(([frame, value]) => `${this.x(frame)},${y(value)}`).join(" "));
      line.setAttribute("stroke", seatColour(seat));
      line.setAttribute("stroke-dasharray", seatDashes(seat).map((length) => 2 * length).join(" "));
      svg.append(line);
      return line;
    });
    this.badges = drawn.map((_, seat) => seatBadge(reel.film, seat));
    plot.append(...this.labelEnds(new Map(drawn.flatMap((points, seat) => points.slice(-1).map(([, value]) => [seat, y(value)])))));
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", `${title}, by turn`);
    plot.addEventListener("click", (event) => {
      const box = plot.getBoundingClientRect();
      seek(Math.round(((event.clientX - box.left) / box.width) * reel.last));
    });
    section.append(element("h2", "", title), plot);
  }

  /** @param {number} frame */
  x(frame) {
    return (100 * frame) / Math.max(this.reel.last, 1);
  }

  /**
   * Puts each seat's badge by the end of its line. A few are moved apart; among
   * many, one that would cover another is shown only when its seat is chosen.
   * @param {Map<number, number>} ends by seat, of those that have a line
   */
  labelEnds(ends) {
    const gap = 19;
    const order = [...ends].sort((a, b) => a[1] - b[1]);
    let free = -Infinity;
    return order.map(([seat, end], rank) => {
      const top = order.length > 6 ? end : clamp(end, free, 100 - gap * (order.length - 1 - rank));
      this.badges[seat].style.top = `${top}%`;
      if (top < free - 0.01) this.badges[seat].classList.add("crowded");
      else free = top + gap;
      return this.badges[seat];
    });
  }

  /** @param {number} chosen the seat to single out, or -1 */
  draw(chosen) {
    this.cursor.style.left = `${this.x(this.reel.at)}%`;
    this.lines.forEach((line, seat) => {
      line.classList.toggle("dim", chosen >= 0 && seat !== chosen);
      this.badges[seat].classList.toggle("chosen", seat === chosen);
    });
  }
}

/**
 * Keeps the lowest and the highest point of each stretch, so that no slow move or sudden drop is lost.
 * @param {Series} points
 * @param {number} last frame
 */
function thin(points, last) {
  if (points.length <= 2 * CHART_POINTS) return points;
  /** @type {Series[]} */
  const stretches = [];
  for (const point of points) (stretches[Math.floor((point[0] * CHART_POINTS) / last)] ??= []).push(point);
  return stretches.flatMap((stretch) => {
    const lowest = stretch.reduce((a, b) => (b[1] < a[1] ? b : a));
    const highest = stretch.reduce((a, b) => (b[1] >= a[1] ? b : a));
    return stretch.filter((point) => point === lowest || point === highest);
  });
}

/** @param {number} ms */
function formatTime(ms) {
  return ms >= 1000 ? `${Number((ms / 1000).toPrecision(3))} s` : `${Number(ms.toPrecision(ms < 10 ? 2 : 3))} ms`;
}

/**
 * Charts the seats' scores or lives.
 * @param {HTMLElement} section
 * @param {Reel} reel
 * @param {(frame: number) => void} seek
 */
function valueChart(section, reel, seek) {
  const values = reel.values.flat().map(([, value]) => value);
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0));
  const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), low + 1));
  const levels = new Set([low, low < 0 ? 0 : Math.round(high / 2), high]);
  const rules = [...levels].filter((value) => value === low || value === high || Math.min(value - low, high - value) > (high - low) / 8);
  // A value holds until the frame before it changes.
  const series = reel.values.map((changes) => changes.flatMap(([frame, value], i) => {
    const until = (changes[i + 1]?.[0] ?? reel.last + 1) - 1;
    return /** @type {Series} */ (until > frame ? [[frame, value], [until, value]] : [[frame, value]]);
  }));
  const { measure } = reel.film;
  return new Chart(section, measure[0].toUpperCase() + measure.slice(1), reel, series, rules.map((value) => ({ value, text: String(value) })), seek);
}

/**
 * Charts each move's time against its bot's limit, on a logarithmic scale.
 * @param {HTMLElement} section
 * @param {Reel} reel
 * @param {(frame: number) => void} seek
 */
function timeChart(section, reel, seek) {
  const { players } = reel.film;
  const limits = [...new Set(players.map((player) => player.limit))].sort((a, b) => a - b);
  const marked = limits.filter((limit) => limit > 0);
  const times = [...reel.moves.flat().map((move) => move.ms), ...marked];
  const slowest = times.reduce((a, b) => Math.max(a, b), 1);
  const quickest = times.reduce((a, b) => Math.min(a, b), slowest / 10);
  const low = Math.floor(Math.log10(Math.max(quickest, 0.01)));
  const high = marked.length > 0 ? Math.log10(slowest) : Math.ceil(Math.log10(slowest));
  /** @type {Rule[]} */
  const rules = [];
  /** @param {number} value */
  const isClear = (value) => rules.every((rule) => Math.abs(rule.value - value) > (high - low) / 8);
  for (const limit of marked) rules.push({ value: Math.log10(limit), text: isClear(Math.log10(limit)) ? formatTime(limit) : "", strong: true });
  for (let power = low; power <= high; power++) {
    if (isClear(power)) rules.push({ value: power, text: formatTime(10 ** power) });
  }
  rules.push(...[low, high].filter((end) => !rules.some((rule) => rule.value === end)).map((value) => ({ value, text: "" })));
  rules.sort((a, b) => a.value - b.value);
  const series = reel.moves.map((moves) => /** @type {Series} */ (moves.map((move) => [move.frame, Math.max(Math.log10(move.ms), low)])));
  return new Chart(section, `Time for each move, ${describeLimits(players, limits)}`, reel, series, rules, seek);
}

/**
 * @param {Film["players"]} players
 * @param {number[]} limits that they have, each once
 */
function describeLimits(players, limits) {
  if (limits.length === 1) return limits[0] ? `against the limit of ${formatTime(limits[0])}` : "with no limit";
  const each = limits.map((limit) => {
    const labels = players.filter((player) => player.limit === limit).map((player) => player.label);
    return `${limit ? formatTime(limit) : "none"} for ${labels.length > 2 ? `${labels.length} bots` : labels.join(" and ")}`;
  });
  return `against limits of ${each.join(", ")}`;
}

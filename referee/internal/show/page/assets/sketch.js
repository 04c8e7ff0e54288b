// What bots draw through their stderr: marks on the board, and curves.
"use strict";

const SHORT_MARK = 3; // characters that fit in a cell
const LONGEST_LABEL = 24; // characters of a longer text that are shown by its cell

/**
 * Draws the present turn's marks: the tints first, so that none covers another's text.
 * @param {Board} board
 * @param {number} chosen the seat to single out, or -1
 */
function drawBotMarks(board, chosen) {
  const { pen, reel } = board;
  const marks = reel.film.marks.slice(...reel.present(reel.film.marks, ([frame]) => frame)).filter(([, seat]) => chosen < 0 || seat === chosen);
  for (const [, seat, cell, colour] of marks) {
    pen.moveTo(...board.place(cell));
    pen.fill(tile(44, 44, 12), colour || seatColour(seat), 0.35);
    pen.stroke(tile(44, 44, 12), colour || seatColour(seat), Math.max(9, 150 / board.cell));
  }
  for (const [, , cell, , text] of marks) {
    if (text) labelCell(board, cell, text);
  }
}

/**
 * Writes a short text in a cell. A longer one goes on a plate beside it, at a size that can be read.
 * @param {Board} board
 * @param {number} cell
 * @param {string} text
 */
function labelCell(board, cell, text) {
  const { pen, reel } = board;
  const { context, palette } = pen;
  const [x, y] = board.place(cell);
  if (text.length <= SHORT_MARK) {
    pen.moveTo(x, y);
    pen.write(text, board.shapes.has("space") || board.shapes.has("felt") ? "#fff" : palette.ink, 56);
    return;
  }
  const shown = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  const scale = pen.size / board.cell;
  const height = 16;
  context.setTransform(scale, 0, 0, scale, 0, 0); // in CSS pixels
  context.font = "600 12px system-ui, sans-serif";
  const width = context.measureText(shown).width + 8;
  const left = clamp((x + 0.5) * board.cell - width / 2, 0, reel.width * board.cell - width);
  const top = y * board.cell >= height ? y * board.cell - height : (y + 1) * board.cell;
  context.fillStyle = palette.ink;
  context.fillRect(left, top, width, height);
  context.fillStyle = palette.card;
  context.fillText(shown, left + width / 2, top + 12);
}

/** The chart of one name that bots have plotted, with its present values. */
class Plot {
  /**
   * @param {Reel} reel
   * @param {string} name
   * @param {(frame: number) => void} seek
   */
  constructor(reel, name, seek) {
    const { curves, players } = reel.film;
    this.reel = reel;
    this.series = players.map((_, seat) => curves.find((curve) => curve.seat === seat && curve.name === name)?.points ?? []);
    const values = this.series.flat().map(([, value]) => value);
    const levels = new Set([values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]);
    const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
    const rules = [...levels].map((value) => ({ value, text: brief.format(value).length > 7 ? value.toExponential(0) : brief.format(value) }));
    const section = element("section", "card");
    this.chart = new Chart(section, name, reel, this.series, rules, seek);
    this.readings = element("p", "readings");
    section.append(this.readings);
    byId("plots", HTMLElement).append(section);
  }

  /** @param {number} chosen the seat to single out, or -1 */
  draw(chosen) {
    this.chart.draw(chosen);
    this.readings.replaceChildren(...this.series.flatMap((points, seat) => {
      const latest = points[countWhile(points, ([frame]) => frame <= this.reel.at) - 1];
      return latest ? [element("span", "", seatBadge(this.reel.film, seat), ` ${Number(latest[1].toPrecision(7))}`)] : [];
    }));
  }
}

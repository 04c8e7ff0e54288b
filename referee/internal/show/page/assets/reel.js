// The film's data, and a position in it.
"use strict";

/**
 * @typedef {object} Film
 * @property {number} format
 * @property {number} limit for a move, in milliseconds; 0 is none
 * @property {string} measure what a seat's value counts; empty if nothing
 * @property {{seat: string, label: string, name: string, result: string}[]} players
 * @property {[below: number, shape: string, glyph: string, seat: number, dx: number, dy: number, colour: string][]} layers
 * @property {[name: string, shape: string, glyph: string, seat: number, colour: string][]} legend
 * @property {string[]} texts which frames refer to by index
 * @property {Frame[]} frames
 * @property {Incident[]} incidents
 * @property {[frame: number, seat: number, text: string][]} stderr
 */

/**
 * What one turn changed. Lists of tuples are flattened.
 * @typedef {object} Frame
 * @property {number} t the turn
 * @property {[number, number]} [z] the new width and height
 * @property {number[]} [c] cells: the distance from the one before, the top layer
 * @property {number[]} [l] marked cells
 * @property {number[]} [g] cells that the last move changed
 * @property {number} [x] a text that stands in place of the cells
 * @property {number} [p] the caption
 * @property {number[]} [s] statuses: seat, value, text, 1 if out
 * @property {number[]} [m] moves: seat, text, microseconds
 */

/** @typedef {{frame: number, seat: number, kind: string, text: string}} Incident */
/** @typedef {{shape: string, glyph: string, seat: number, dx: number, dy: number, colour: string}} Sprite */
/** @typedef {{ground: Sprite, pieces: Sprite[]}} Stack All that is in a cell. */
/** @typedef {{value: number, text: string, out: boolean}} Status */
/** @typedef {{frame: number, text: string, ms: number}} Move */
/** @typedef {{frame: number, cell: number}} Visit */

/** The shapes that leave a track. */
const MOVERS = ["runner", "tank", "dog", "ship"];

class Reel {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.last = film.frames.length - 1;
    /** @type {Stack[]} by layer */
    this.stacks = [];
    for (const [below, shape, glyph, seat, dx, dy, colour] of film.layers) {
      const sprite = { shape, glyph, seat, dx, dy, colour };
      const under = this.stacks[below];
      this.stacks.push(under ? { ground: under.ground, pieces: [...under.pieces, sprite] } : { ground: sprite, pieces: [] });
    }
    this.movers = this.stacks.map((stack) => stack.pieces.filter((piece) => piece.seat >= 0 && MOVERS.includes(piece.shape)));

    this.at = -1;
    this.width = 0;
    this.height = 0;
    this.cells = new Int32Array(0);
    /** @type {Status[]} */
    this.seats = [];
    /** @type {Visit[][]} by seat, where its piece has been so far */
    this.tracks = film.players.map(() => []);

    /** @type {Move[][]} by seat, in the whole match */
    this.moves = film.players.map(() => []);
    /** @type {[frame: number, value: number][][]} by seat, each change in the whole match */
    this.values = film.players.map(() => []);
    film.frames.forEach(({ m = [], s = [] }, frame) => {
      for (let i = 0; i < m.length; i += 3) this.moves[m[i]].push({ frame, text: film.texts[m[i + 1]], ms: m[i + 2] / 1000 });
      for (let i = 0; i < s.length; i += 4) this.values[s[i]].push([frame, s[i + 1]]);
    });
  }

  get frame() {
    return this.film.frames[this.at];
  }

  /**
   * Goes back by starting again, since a frame is only a few numbers.
   * @param {number} index
   */
  seek(index) {
    const target = clamp(index, 0, this.last);
    if (target < this.at) this.at = -1;
    while (this.at < target) this.advance();
  }

  advance() {
    const { z, c = [], s = [] } = this.film.frames[++this.at];
    if (z) {
      [this.width, this.height] = z;
      this.cells = new Int32Array(this.width * this.height);
      this.tracks = this.tracks.map(() => []);
    }
    for (let i = 0, cell = 0; i < c.length; i += 2) {
      cell += c[i];
      this.cells[cell] = c[i + 1];
      for (const piece of this.movers[c[i + 1]]) this.tracks[piece.seat].push({ frame: this.at, cell });
    }
    for (let i = 0; i < s.length; i += 4) {
      this.seats[s[i]] = { value: s[i + 1], text: this.film.texts[s[i + 2]], out: s[i + 3] === 1 };
    }
  }

  /**
   * A seat's latest move so far.
   * @param {number} seat
   * @returns {Move | undefined}
   */
  latestMove(seat) {
    const moves = this.moves[seat];
    return moves[countWhile(moves, (move) => move.frame <= this.at) - 1];
  }
}

/**
 * Counts, by bisection, the leading items that pass a test.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} passes
 */
function countWhile(items, passes) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In the same order as on a terminal. Dark text is legible on each. */
const SEAT_COLOURS = [
  "#f25555", "#f5b014", "#2fa8f5", "#2fc46a", "#cf6bf5", "#1fc7c7", "#ff8ab0", "#9bb514", "#8c8cff", "#d78a5f", "#5faf87", "#f750b5", "#6b93dc",
  "#b5b25a", "#b07cf0", "#dc7070", "#22b070", "#d4b31e", "#3aa0c2", "#d78ab2", "#6cb81e", "#ff7a2e", "#9a7ce0", "#87b0b0", "#b8936a", "#e05aa5",
];

/** @param {number} seat */
function seatColour(seat) {
  return SEAT_COLOURS[seat % SEAT_COLOURS.length];
}

/**
 * The pattern of a seat's lines, in line widths, so that colour is not all that tells them apart.
 * @param {number} seat
 */
function seatDashes(seat) {
  return [[], [3, 2], [0.5, 2], [4, 2, 0.5, 2]][seat % 4];
}

/**
 * A seat's mark: its name, or its initial if that is long.
 * @param {Film} film
 * @param {number} seat
 */
function seatBadge(film, seat) {
  const name = film.players[seat].seat;
  const badge = element("span", "badge", name.length > 2 ? name[0] : name);
  badge.style.background = seatColour(seat);
  badge.title = name;
  return badge;
}

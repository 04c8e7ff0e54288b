// The board, on a canvas.
"use strict";

const LARGEST_CELL = 76; // CSS pixels
const WAKE = { runner: 12, tank: 6, dog: 30, ship: 36 }; // frames of track that each shape leaves

class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Reel} reel
   */
  constructor(canvas, reel) {
    this.canvas = canvas;
    this.reel = reel;
    this.floor = document.createElement("canvas");
    this.pen = new Pen(canvas);
    this.floorPen = new Pen(this.floor);
    /** @type {Sprite[]} the ground that is on the floor canvas, which is repainted only where it changes */
    this.painted = [];
    this.shapes = new Set(reel.film.layers.map((layer) => layer[1]));
    this.moving = new Set(reel.movers.flat().map((piece) => piece.seat));
    canvas.classList.toggle("table", this.shapes.has("felt"));
    this.cell = 0; // in CSS pixels
    this.fitted = "";
  }

  /** Takes up the present size of the window and of the picture, and the theme. */
  fit() {
    const { width, height } = this.reel;
    const room = byId("frame", HTMLElement).clientWidth;
    const cell = Math.min(room / width, Math.max(innerHeight - 270, 260) / height, LARGEST_CELL);
    // Whole pixels leave no seams between cells; small cells get more of them and are scaled down.
    const exact = cell * devicePixelRatio;
    const size = exact >= 16 ? Math.floor(exact) : clamp(Math.ceil(2 * exact), 2, Math.floor(4000 / Math.max(width, height)));
    this.cell = exact >= 16 ? size / devicePixelRatio : cell;
    this.canvas.style.width = `${this.cell * width}px`;
    this.fitted = `${width} ${height}`;
    this.painted = [];
    const style = getComputedStyle(this.canvas);
    const names = ["floor", "grid", "wall", "barrier", "outside", "hatch", "edge", "ink", "card"];
    const palette = /** @type {Palette} */ (Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)])));
    if (this.shapes.has("space")) Object.assign(palette, { outside: "#04060f", hatch: "#11172e", edge: "#39446e" });
    for (const pen of [this.pen, this.floorPen]) pen.prepare(width, height, size, palette);
    this.drawLegend(palette);
  }

  /** @param {Palette} palette */
  drawLegend(palette) {
    const entries = this.reel.film.legend.map(([name, shape, glyph, seat, colour]) => {
      const sample = element("canvas", "");
      const pen = new Pen(sample);
      const sprite = { shape, glyph, seat, colour, dx: 0, dy: 0 };
      pen.prepare(1, 1, 64, palette);
      pen.moveTo(0, 0);
      drawFloor(pen);
      pen.moveTo(0, 0, GROUNDS[shape] ? 1 : 0.85);
      (PIECES[shape] ?? GROUNDS[shape] ?? drawGlyph)(pen, sprite);
      return element("li", "", sample, name);
    });
    byId("legend", HTMLElement).replaceChildren(...(entries.length > 0 ? [element("h2", "", "Legend"), element("ul", "", ...entries)] : []));
  }

  /** @param {number} chosen the seat to single out, or -1 */
  draw(chosen) {
    const { reel } = this;
    const view = byId("view", HTMLElement);
    view.textContent = reel.film.texts[reel.frame.x ?? 0];
    view.hidden = !reel.frame.x;
    this.canvas.hidden = !view.hidden;
    if (this.fitted !== `${reel.width} ${reel.height}`) this.fit();
    this.paintFloor();
    this.pen.context.resetTransform();
    this.pen.context.drawImage(this.floor, 0, 0);
    if (this.shapes.has("sun")) this.drawSun();
    if (this.shapes.has("outside")) this.drawBorder();
    reel.tracks.forEach((_, seat) => this.drawTrack(seat));
    this.drawPieces(false, chosen);
    this.drawPieces(true, chosen);
    this.drawMarks(reel.frame.l ?? []);
    for (const cell of reel.frame.g ?? []) {
      this.pen.moveTo(...this.place(cell));
      this.pen.stroke(tile(46, 46, 12), this.pen.palette.edge, 7);
    }
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  place(cell) {
    return [cell % this.reel.width, Math.floor(cell / this.reel.width)];
  }

  /** @param {number} cell */
  ground(cell) {
    return this.reel.stacks[this.reel.cells[cell]].ground;
  }

  paintFloor() {
    const pen = this.floorPen;
    for (let cell = 0; cell < this.reel.cells.length; cell++) {
      const sprite = this.ground(cell);
      if (this.painted[cell] === sprite) continue;
      this.painted[cell] = sprite;
      pen.moveTo(...this.place(cell));
      // A seat with no piece to leave a trail has put its barriers down by hand.
      const drawing = GROUNDS[sprite.shape === "trail" && !this.moving.has(sprite.seat) ? "barrier" : sprite.shape];
      if (drawing) drawing(pen, sprite);
      else {
        drawFloor(pen);
        drawGlyph(pen, sprite);
      }
    }
  }

  /**
   * @param {boolean} movers whether to draw those or the rest
   * @param {number} chosen
   */
  drawPieces(movers, chosen) {
    const { pen, reel } = this;
    // On a large board pieces outgrow their cells, so that they can still be made out.
    const magnify = movers ? Math.max(1.08, clamp(1.5 * this.cell, 16, 28) / this.cell) : Math.max(1, 6 / this.cell);
    reel.cells.forEach((layer, cell) => {
      for (const sprite of reel.stacks[layer].pieces) {
        if (MOVERS.includes(sprite.shape) !== movers) continue;
        pen.moveTo(...this.place(cell), magnify);
        if (movers && sprite.seat === chosen) pen.fill(circle(110), seatColour(chosen), 0.4);
        (PIECES[sprite.shape] ?? drawGlyph)(pen, sprite);
      }
    });
  }

  /**
   * Strokes a line through the centres of cells.
   * @param {number[]} cells
   * @param {string} colour
   * @param {number} width in hundredths of a cell
   * @param {number[]} dashes in widths
   * @param {(from: number, to: number) => boolean} joined
   */
  trace(cells, colour, width, dashes = [], joined = () => true) {
    const { context } = this.pen;
    this.pen.moveTo(0, 0);
    context.beginPath();
    cells.forEach((cell, i) => {
      const [x, y] = this.place(cell);
      if (i > 0 && joined(cells[i - 1], cell)) context.lineTo(100 * x, 100 * y);
      else context.moveTo(100 * x, 100 * y);
    });
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dashes.map((length) => length * width));
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * Draws a seat's path along the whole of its trail, or else a short wake.
   * @param {number} seat
   */
  drawTrack(seat) {
    const { reel } = this;
    const track = reel.tracks[seat];
    if (track.length < 2) return;
    const head = track[track.length - 1].cell;
    /** @param {number} cell */
    const isTrail = (cell) => this.ground(cell).shape === "trail" && this.ground(cell).seat === seat;
    if (this.shapes.has("trail") && track.some((visit) => isTrail(visit.cell))) {
      const cells = track.map((visit) => visit.cell);
      this.trace(cells, seatColour(seat), 22, seatDashes(seat).map((length) => length * 0.9), (from, to) => isTrail(from) && (isTrail(to) || to === head));
      return;
    }
    const piece = reel.movers[reel.cells[head]].find((mover) => mover.seat === seat);
    if (!piece) return;
    const since = reel.at - WAKE[/** @type {keyof WAKE} */ (piece.shape)];
    const wake = track.slice(Math.max(countWhile(track, (visit) => visit.frame < since) - 1, 0)).map((visit) => visit.cell);
    for (const share of [1, 2 / 3, 1 / 3]) { // each pass strengthens the newer part
      this.trace(wake.slice(-Math.ceil(wake.length * share) - 1), `${seatColour(seat)}44`, Math.max(14, 250 / this.cell));
    }
  }

  /** Draws the line between the ground that is outside and the rest. */
  drawBorder() {
    const { width, height } = this.reel;
    const { context, palette } = this.pen;
    /** @param {number} cell */
    const isOutside = (cell) => this.ground(cell).shape === "outside";
    this.pen.moveTo(0.5, 0.5);
    context.beginPath();
    for (let cell = 0; cell < width * height; cell++) {
      const [x, y] = this.place(cell);
      if (x + 1 < width && isOutside(cell) !== isOutside(cell + 1)) context.rect(100 * x, 100 * y, 0, -100);
      if (y + 1 < height && isOutside(cell) !== isOutside(cell + width)) context.rect(100 * x, 100 * y, -100, 0);
    }
    context.strokeStyle = palette.edge;
    context.lineWidth = 200 / this.cell;
    context.stroke();
  }

  /** Makes one glowing body of the sun's cells. */
  drawSun() {
    const cells = [...this.reel.cells.keys()].filter((cell) => this.ground(cell).shape === "sun");
    if (cells.length === 0) return;
    const [left, top] = this.place(cells[0]);
    const [right, bottom] = this.place(cells[cells.length - 1]);
    const { context } = this.pen;
    this.pen.moveTo((left + right) / 2, (top + bottom) / 2, right - left + 1);
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, 100);
    glow.addColorStop(0, "#fffbe0");
    glow.addColorStop(0.35, "#ffd84a");
    glow.addColorStop(0.6, "#f59a1c77");
    glow.addColorStop(1, "#f59a1c00");
    context.fillStyle = glow;
    context.fillRect(-100, -100, 200, 200);
  }

  /**
   * Rings the marked cells, and strikes through three or more.
   * @param {number[]} cells
   */
  drawMarks(cells) {
    for (const [colour, width] of /** @type {const} */ ([[DARK_INK, 10], ["#fff", 5]])) {
      for (const cell of cells) {
        this.pen.moveTo(...this.place(cell));
        this.pen.stroke(this.ground(cell).shape === "hole" ? circle(41) : tile(45, 46, 12), colour, width);
      }
      if (cells.length > 2) this.trace([...cells].sort((a, b) => a - b), colour, width);
    }
    if (cells.length <= 2) return;
    for (const cell of cells) { // again, small, so that the line hides no piece's letter
      this.pen.moveTo(...this.place(cell), 0.7);
      for (const sprite of this.reel.stacks[this.reel.cells[cell]].pieces) (PIECES[sprite.shape] ?? drawGlyph)(this.pen, sprite);
    }
  }
}

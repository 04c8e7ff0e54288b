// How each shape of a picture is drawn, in a cell that runs from -50 to 50 each way.
"use strict";

/** @typedef {Record<"floor" | "grid" | "wall" | "barrier" | "outside" | "hatch" | "edge" | "ink" | "card", string>} Palette */
/** @typedef {(pen: Pen, sprite: Sprite) => void} Drawing */

const DARK_INK = "#14181f";
const WHOLE_CELL = "M-50-50h100v100h-100z";
const CROSS = "M-17-17 17 17M17-17-17 17";

/** @param {number} radius */
const circle = (radius, x = 0, y = 0) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/**
 * A rectangle with round corners.
 * @param {number} x half its width
 * @param {number} y half its height
 * @param {number} r
 */
const tile = (x, y, r) => `M${r - x} ${-y}H${x - r}q${r} 0 ${r} ${r}V${y - r}q0 ${r} ${-r} ${r}H${r - x}q${-r} 0 ${-r} ${-r}V${r - y}q0 ${-r} ${r} ${-r}z`;

/** @type {Map<string, Path2D>} */
const parsedPaths = new Map();

/** Draws SVG paths on a canvas. */
class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.palette = /** @type {Palette} */ ({});
    this.size = 0;
  }

  /**
   * Clears the canvas, and sizes it for a picture.
   * @param {number} width in cells
   * @param {number} height
   * @param {number} size of a cell, in device pixels
   * @param {Palette} palette
   */
  prepare(width, height, size, palette) {
    const { context } = this;
    this.palette = palette;
    this.size = size;
    context.canvas.width = width * size;
    context.canvas.height = height * size;
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
  }

  /**
   * Centres the pen on a cell.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y, magnify = 1) {
    const scale = (this.size * magnify) / 100;
    this.context.setTransform(scale, 0, 0, scale, (x + 0.5) * this.size, (y + 0.5) * this.size);
  }

  /** @param {string} outline */
  path(outline) {
    const path = parsedPaths.get(outline) ?? new Path2D(outline);
    parsedPaths.set(outline, path);
    return path;
  }

  /**
   * @param {string} outline
   * @param {string} colour
   */
  fill(outline, colour, opacity = 1) {
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
    this.context.fill(this.path(outline));
    this.context.globalAlpha = 1;
  }

  /**
   * @param {string} outline
   * @param {string} colour
   * @param {number} width
   */
  stroke(outline, colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(this.path(outline));
  }

  /**
   * Fills with a dark edge, which sets a piece off from any ground.
   * @param {string} outline
   * @param {string} colour
   */
  solid(outline, colour) {
    this.fill(outline, colour);
    this.stroke(outline, DARK_INK, 4);
  }

  /**
   * @param {string} text
   * @param {string} colour
   * @param {number} height
   */
  write(text, colour, height, x = 0, y = 0) {
    this.context.font = `700 ${height}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + height * 0.36, height * 1.25);
  }

  /**
   * Turns a drawing that faces right toward a sprite's heading.
   * @param {Sprite} sprite
   * @param {() => void} draw
   */
  facing(sprite, draw) {
    this.context.save();
    this.context.rotate(sprite.dx || sprite.dy ? Math.atan2(sprite.dy, sprite.dx) : -Math.PI / 2);
    draw();
    this.context.restore();
  }

  /**
   * @param {Sprite} sprite
   * @param {string} otherwise for a sprite that belongs to nobody
   */
  colourOf(sprite, otherwise) {
    return sprite.colour || (sprite.seat < 0 ? otherwise : seatColour(sprite.seat));
  }
}

/**
 * The ink that is legible on a colour.
 * @param {string} colour as #rrggbb
 */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 3 * red + 6 * green + blue > 1100 ? DARK_INK : "#ffffff";
}

/**
 * @param {Pen} pen
 * @param {string} colour
 */
function drawFloor(pen, colour = "") {
  pen.fill(WHOLE_CELL, colour || pen.palette.floor);
  const hairline = 100 / pen.size;
  if (pen.size >= 12) pen.fill(`M-50-50h100v${hairline}H${hairline - 50}V50H-50z`, pen.palette.grid);
}

/** @type {Record<string, Drawing | undefined>} */
const GROUNDS = {
  floor: (pen, sprite) => drawFloor(pen, sprite.colour),
  wall: (pen, sprite) => pen.fill(WHOLE_CELL, sprite.colour || pen.palette.wall),
  barrier(pen, sprite) {
    drawFloor(pen);
    pen.fill(tile(44, 44, 14), pen.colourOf(sprite, pen.palette.barrier));
    pen.stroke(sprite.seat < 0 ? CROSS : "M-26-12h52M-26 12h52M-13-26v52M13-26v52", "#14181f77", 7);
  },
  trail(pen, sprite) {
    drawFloor(pen);
    pen.fill(tile(46, 46, 12), pen.colourOf(sprite, pen.palette.barrier), 0.36);
  },
  outside(pen) {
    pen.fill(WHOLE_CELL, pen.palette.outside);
    pen.fill("M-50-50h8l-8 8zM42-50h8v8L-42 50h-8v-8zM50 50h-8l8-8z", pen.palette.hatch);
  },
  hole(pen) {
    pen.fill(WHOLE_CELL, "#2458c8");
    pen.fill(circle(41), pen.palette.card);
    pen.stroke(circle(41), "#183e92", 4);
  },
  space(pen) {
    pen.fill(WHOLE_CELL, "#0b1026");
    pen.fill(circle(4), "#39446e");
  },
  sun: (pen) => pen.fill(WHOLE_CELL, "#f59a1c"),
  felt: (pen) => pen.fill(WHOLE_CELL, "#17603c"),
  label(pen, sprite) {
    pen.fill(WHOLE_CELL, pen.palette.card);
    pen.write(sprite.glyph, pen.palette.ink, 36, 0, -14);
  },
};

/** @type {Record<string, Drawing | undefined>} */
const PIECES = {
  runner(pen, sprite) {
    const colour = pen.colourOf(sprite, "#fff");
    if (sprite.dx || sprite.dy) pen.facing(sprite, () => pen.solid("M26-32 62 0 26 32z", colour));
    pen.solid(circle(43), colour);
    pen.write(sprite.glyph, DARK_INK, 58);
  },
  coin(pen) {
    pen.fill(circle(26), "#f7cb3b");
    pen.stroke(circle(26) + "M0-11v22", "#b07d0a", 6);
  },
  gem(pen) {
    pen.solid("M-24-32h48l19 24L0 40-43-8z", "#45d5f0");
    pen.stroke("M-43-8h86M-14-8 0 40 14-8 0-32z", "#0c6f8a", 3);
  },
  armor(pen) {
    pen.solid("M0-40q16 10 33 10 2 50-33 72-35-22-33-72 17 0 33-10z", "#6db4ff");
    pen.fill("M0-30q12 7 25 9 0 36-25 53z", "#e5f1ff");
  },
  speed: (pen) => pen.solid("M14-43-28 7h23l-9 36L28-9H5z", "#ffe03d"),
  bomb(pen) {
    pen.stroke("M8-10q8-22 22-20", "#a67c45", 7);
    pen.fill(circle(30, -5, 9), "#272c36");
    pen.stroke(circle(30, -5, 9) + "M-22 5q3-11 13-13", "#b9c1cf", 4);
    pen.fill(circle(9, 31, -31), "#ff7a2e");
  },
  trap(pen) {
    pen.solid("M0-38 41 34h-82z", "#d58bff");
    pen.write("!", DARK_INK, 50, 0, 8);
  },
  tank(pen, sprite) {
    const colour = pen.colourOf(sprite, "#fff");
    pen.facing(sprite, () => {
      pen.solid("M-48-48h92v22h-92zM-48 26h92v22h-92z", "#687285");
      pen.solid("M0-8h72v16H0z", colour);
      pen.solid(tile(38, 32, 10), colour);
    });
    pen.write(sprite.glyph, DARK_INK, 56);
  },
  bullet(pen, sprite) {
    pen.facing(sprite, () => {
      pen.fill("M-18-16-85 0-18 16z", "#ff7a2e", 0.7);
      pen.fill("M-22-21H10q28 3 38 21-10 18-38 21h-32z", pen.palette.ink);
    });
  },
  disc(pen, sprite) {
    pen.fill(circle(39), pen.colourOf(sprite, "#fff"));
    pen.stroke(circle(28), "#14181f33", 4);
    pen.write(sprite.glyph, "#14181fcc", 32);
  },
  card(pen, sprite) {
    pen.fill(tile(39, 46, 9), pen.colourOf(sprite, "#fff"));
    pen.fill(tile(32, 39, 5), "#fff", 0.72);
    pen.write(sprite.glyph, DARK_INK, 46);
  },
  dog(pen, sprite) {
    pen.solid(circle(49), pen.colourOf(sprite, "#fff"));
    if (sprite.dx < 0) pen.context.scale(-1, 1);
    pen.fill("M-33-24-24-6H4l4-12 2-16 8 12 7 2 3 4 13 3-2 15-15-1-3 11v16H9l-2-9h-24l-3 9h-13l1-26z", DARK_INK);
    pen.fill(circle(2.5, 21, -14), "#fff");
    pen.stroke("M7-9 21 1", "#fff", 4);
  },
  ship(pen, sprite) {
    pen.facing(sprite, () => {
      if (sprite.dx || sprite.dy) pen.fill("M-30-14-74 0-30 14z", "#ffb03a");
      pen.solid("M72 0Q30-36-14-32L-50-50-34 0-50 50-14 32Q30 36 72 0z", pen.colourOf(sprite, "#fff"));
    });
    pen.write(sprite.glyph, DARK_INK, 50);
  },
  wreck(pen, sprite) {
    pen.solid("M0-48 11-20 38-34 25-7 48 8 19 15 25 44 0 26-22 46-20 15-48 11-25-7-37-36-10-21z", pen.colourOf(sprite, "#fff"));
    pen.stroke("M-10-10 10 10M10-10-10 10", DARK_INK, 7);
  },
  label(pen, sprite) {
    pen.fill(circle(32), pen.colourOf(sprite, "#fff"));
    pen.write(sprite.glyph, DARK_INK, 40);
  },
  token(pen, sprite) {
    const colour = pen.colourOf(sprite, "#ffffff");
    pen.solid(circle(40), colour);
    pen.write(sprite.glyph, inkOn(colour), 50);
  },
  tile(pen, sprite) {
    const colour = pen.colourOf(sprite, "#ffffff");
    pen.fill(tile(46, 46, 14), colour);
    pen.stroke(tile(46, 46, 14), "#80808066", 2);
    pen.write(sprite.glyph, inkOn(colour), 50);
  },
};

/** @type {Drawing} for a shape that is not known */
function drawGlyph(pen, sprite) {
  pen.write(sprite.glyph, pen.colourOf(sprite, pen.palette.ink), 64);
}

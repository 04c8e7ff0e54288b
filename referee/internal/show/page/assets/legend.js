// What the things on the board stand for.
"use strict";

/**
 * Draws each entry as the board does, on the board's own ground.
 * @param {Board} board
 * @param {Palette} palette
 */
function drawLegend(board, palette) {
  const ground = ["felt", "space", "hole"].find((shape) => board.shapes.has(shape)) ?? "floor";
  const entries = board.reel.film.legend.map(([name, shape, glyph, seat, colour]) => {
    const sample = element("canvas", "");
    const pen = new Pen(sample);
    const sprite = { shape, glyph, seat, colour, dx: 0, dy: 0 };
    pen.prepare(1, 1, 64, palette);
    pen.moveTo(0, 0);
    GROUNDS[ground]?.(pen, { ...sprite, colour: "" });
    pen.moveTo(0, 0, GROUNDS[shape] ? 1 : 0.85);
    (PIECES[shape] ?? board.groundDrawing(sprite) ?? drawGlyph)(pen, sprite);
    return element("li", "", sample, name);
  });
  byId("legend", HTMLElement).replaceChildren(...(entries.length > 0 ? [element("h2", "", "Legend"), element("ul", "", ...entries)] : []));
}

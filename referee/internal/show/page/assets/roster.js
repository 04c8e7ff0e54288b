// The list of the bots beside the board.
"use strict";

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
    const { players } = reel.film;
    this.rows.forEach(({ row, status, move, result, used }, seat) => {
      const { text, out } = reel.seats[seat];
      const latest = reel.latestMove(seat);
      const limit = latest === reel.moves[seat][0] ? players[seat].first : players[seat].limit;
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

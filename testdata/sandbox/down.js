// Always moves down.
/** @type {Record<string, string>} */
const answers = { HELLO: "I AM node", YOU: "OK", TRON: "MOVE DOWN" };

let answer = "";
require("readline").createInterface({ input: process.stdin, output: process.stdout }).on("line", (/** @type {string} */ line) => {
  answer = answers[line.split(" ")[0]] ?? answer;
  if (line === "") console.log(answer + "\n");
});

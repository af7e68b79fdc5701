// Reads a typed answer, and looks it up among the answers that Python's checker wrote into the page.

const notYet = (text) => ({ verdict: "Not yet", text });
const lettersOf = (name) => name.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");

export function judge({ names, ranges, isCount, digits, hint }, entry) {
  const typed = entry.trim();
  if (!typed) return { verdict: "Not attempted", text: "Type your answer in the box." };
  if (names) {
    const known = names.find(({ name }) => lettersOf(name) === lettersOf(typed));
    return known ? feedbackOn(known, "") : notYet(`\`${typed}\` is not one of the names in the task. ${hint}`);
  }
  const value = numberIn(typed, isCount);
  if (typeof value === "string") return notYet(value);
  const known = ranges.find(({ low, high }) => low <= value && value <= high);
  const said = `You answered ${Number(value.toPrecision(Math.abs(value) < 1000 ? digits : 10))}. `;
  return known ? feedbackOn(known, said) : notYet(said + hint);
}

function feedbackOn({ mistake, advice }, said) {
  return mistake ? notYet(said + advice) : { verdict: "Correct", text: advice };
}

// The number that was typed, or else a sentence that says why it cannot be read.
function numberIn(typed, isCount) {
  const symbols = { "−": "-", "–": "-", "×": "*", x: "*", "÷": "/", "⁄": "/", "^": "**" };
  let text = typed.replaceAll("²", "^2").replace(/[^ -~]/g, (each) => (/\p{No}/u.test(each) ? each : each.normalize("NFKC")));
  text = text.replace(/./g, (each) => symbols[each] ?? each).replace(/^[£$€] ?/, "");
  if (text.includes("%")) return `Remove the % sign.${isCount ? "" : " Give a share as a number between 0 and 1."}`;
  if (/^-?(0,\d+|\d+,\d\d?)$/.test(text)) text = text.replace(",", ".");
  else if (isCount && /^\d{1,3}([, ]\d{3})+$/.test(text)) text = text.replace(/[, ]/g, "");
  if (text.includes(",")) return "A comma could mean thousands or decimals here. Write decimals with a point, and use no commas.";
  const unreadable = `\`${typed.slice(0, 60)}\` is not a number. Type a number, or a calculation such as \`(3 + 4) / 20\`.`;
  if (/[^\d.e+\-*/() ]|\/[/*]/.test(text)) return unreadable;
  try {
    const value = Function(`return ${text.replace(/[\d.e]*e[+-]?\d*|[\d.]+/g, (number) => `(${Number(number)})`)}`)();
    return Number.isFinite(value) ? value : /\/ *0/.test(text) ? "Your answer is undefined, because something was divided by 0." : unreadable;
  } catch {
    return unreadable;
  }
}

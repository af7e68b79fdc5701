// Judges a typed answer at once. It is the twin of practice/exercises.py, and a test compares the two.
import { fixed } from "./twins.js";

const notYet = (text) => ({ verdict: "Not yet", text });
const rounded = (value, places) => Math.sign(value) * fixed(Math.abs(value), places);
const digitsOf = (value) => Math.floor(Math.log10(Math.max(Math.abs(value), 1e-90))) + 1;
const shown = (value) => (digitsOf(value) > 3 ? +value.toPrecision(10) : rounded(value, 4 - digitsOf(value)));
const letters = (name) => name.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");

export function judge(rules, typed) {
  if (!typed.trim()) return { verdict: "Not attempted", text: "Type your answer in the box." };
  if (rules.places === null) return judgeName(rules, typed.trim());
  const value = valueOf(typed.trim(), rules.places);
  return typeof value === "string" ? notYet(value) : judgeNumber(rules, value);
}

// The number that was typed, or else a sentence that says why it cannot be read.
function valueOf(typed, places) {
  let text = typed.replace(/[−–]/g, "-").replace(/[×x]/g, "*").replaceAll("÷", "/").replaceAll("^", "**").replace(/^[£$€]/, "");
  if (text.includes("%")) return `Leave out the % sign.${places ? " Give a share as a number between 0 and 1." : ""}`;
  if (/^-?(0,\d+|\d+,\d\d?)$/.test(text)) text = text.replace(",", ".");
  else if (!places && /^\d{1,3}(,\d{3})+$/.test(text)) text = text.replaceAll(",", "");
  if (text.includes(",")) return "A comma could mean thousands or decimals here. Write decimals with a point, and leave out other commas.";
  const unreadable = `\`${typed.slice(0, 60)}\` is not a number. Type one, or arithmetic such as \`(3 + 4) / 20\`.`;
  if (/[^\d.+\-*/() ]|\/[/*]/.test(text)) return unreadable;
  try {
    const value = Function(`return ${text.replace(/[\d.]+/g, (digits) => `(${Number(digits)})`)}`)();
    return Number.isFinite(value) ? value : /\/ *0/.test(text) ? "Your answer is undefined, because something was divided by 0." : unreadable;
  } catch {
    return unreadable;
  }
}

function judgeNumber({ right, mistakes, places, hint, lesson, times100 }, value) {
  const agrees = (one, target) =>
    places
      ? rounded(one, places) === rounded(target, places) || Math.abs(one - target) <= 0.5001 / 10 ** places
      : Math.abs(one - target) <= 1e-9 * Math.max(Math.abs(one), Math.abs(target));
  if (agrees(value, right)) return { verdict: "Correct", text: lesson };
  let advice = mistakes.find(({ gives }) => agrees(value, gives))?.advice;
  if (places && right <= 1 && 1 < value && agrees(value / 100, right)) advice ??= times100;
  if (places > 1 && value === rounded(right, places - 1)) {
    advice ??= `If you rounded it, give ${places} decimal places. If not, it is close but wrong. ${hint}`;
  }
  return notYet(`You answered ${shown(value)}. ${advice ?? hint}`);
}

function judgeName({ right, mistakes, hint, lesson }, name) {
  if (letters(name) === letters(right)) return { verdict: "Correct", text: lesson };
  return notYet(mistakes.find(({ gives }) => letters(gives) === letters(name))?.advice ?? `\`${name}\` is not on offer. ${hint}`);
}

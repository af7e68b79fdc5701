// Five labs have too many states to store, so on a page with no Python their frames are worked out here.
// Each function repeats one in Python, and a test compares the two on random states.

// ---- Numbers as Python writes them, which takes a half to the even side

const whole = (value) => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));
const isHalf = (value, places) => (value * 2 ** (places + 1)) % 2 === 1;
const fixed = (value, places) => (isHalf(value, places) ? whole(value * 10 ** places) / 10 ** places : value).toFixed(places);
const count = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");
const countOf = (value, name) => `${count(value)} ${name}${value === 1 ? "" : "s"}`;
const verb = (value) => (value === 1 ? "is" : "are");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function decimal(value) {
  if (Number.isNaN(value)) return "undefined";
  let places = 3;
  while (0 < value && value < 1 && +fixed(value, places) % 1 === 0) places += 1;
  return fixed(value, places);
}

const percent = (value) => `${fixed(100 * value, Math.max(1, decimal(value).length - 4))}%`.replace(".0%", "%");

// ---- Pictures that several labs share. A part is given its text, or a `line` or `marks`, or null to hide it.

const CELLS = ["tn", "fp", "fn", "tp"];
const cellsIn = (side) => side.toLowerCase().split(" + ");
const valueOf = ([, top, bottom], counts) => counts[top.toLowerCase()] / sum(cellsIn(bottom).map((cell) => counts[cell]));

function matrix(counts) {
  const cells = CELLS.map((cell) => `${cell.toUpperCase()} ${count(counts[cell])}`).join(", ");
  const description = `Confusion matrix: ${cells}. Rows are the actual class and columns are the predicted class.`;
  return { description, ...Object.fromEntries(CELLS.map((cell) => [cell, count(counts[cell])])) };
}

function formula(written, counts) {
  const [[name, above, below, because], value] = [written, valueOf(written, counts)];
  const [top, bottom] = [above, below].map((side) => cellsIn(side).map((cell) => count(counts[cell])).join(" + "));
  const definition = `${name} = ${above} / (${below})`;
  return Number.isNaN(value)
    ? { top, bottom, value: `${name}: undefined`, reason: because, description: `${definition} is undefined, because ${because}.` }
    : { top, bottom, value: `${name} = ${decimal(value)}`, reason: null, description: `${definition} = ${top} / (${bottom}) = ${decimal(value)}.` };
}

const formulas = (all, counts) => Object.fromEntries(Object.entries(all).map(([metric, written]) => [metric, formula(written, counts)]));

function state(written, counts) {
  const value = valueOf(written, counts);
  return `${capital(written[0])} is ${decimal(value)}${Number.isNaN(value) ? `, because ${written[3]}` : ""}.`;
}

// ---- The labs

function classify({ mass, depth, k }, { known, female, spread, tree, bayes }) {
  const distances = known.map(([x, y]) => ((x - mass) / spread[0]) ** 2 + ((y - depth) / spread[1]) ** 2).map((each) => Math.floor(each * 1e9));
  const nearest = [...known.keys()].sort((one, other) => distances[one] - distances[other]).slice(0, k);
  const point = [mass / spread[0], depth / spread[1]];
  let node = 0;
  while (tree.left[node] >= 0) node = (Math.fround(point[tree.feature[node]]) <= tree.threshold[node] ? tree.left : tree.right)[node];
  const density = (x, mean, variance) => Math.exp(-((x - mean) ** 2) / (2 * variance)) / Math.sqrt(variance);
  const [ofMale, ofFemale] = bayes.map(([prior, means, variances]) => point.reduce((all, x, at) => all * density(x, means[at], variances[at]), prior));
  const votes = sum(nearest.map((index) => female[index]));
  return { nearest, votes, scores: { knn: votes / k, tree: tree.score[node], naive_bayes: ofFemale / (ofMale + ofFemale) } };
}

function learners(values, facts) {
  const [{ mass, depth, k }, { nearest, votes, scores }] = [values, classify(values, facts)];
  const drawings = {};
  for (const [name, score] of Object.entries(scores)) drawings[name] = { title: `${facts.names[name]}: score ${fixed(score, 2)}`, point: { marks: [[mass, depth]] } };
  const marks = nearest.map((index) => facts.known[index]);
  Object.assign(drawings.knn, { still: (k - 1) / 2, neighbours: { marks, line: [marks.flatMap((each) => [[mass, depth], each])] } });
  const [knn, tree, bayes] = Object.values(scores).map((score) => (score >= 0.5 ? "female" : "male"));
  const summary =
    `The new penguin has a mass of ${mass} kg and a bill depth of ${depth} mm. The share of females among its nearest neighbours is ` +
    `${votes}/${k}, so k-NN predicts ${knn}. The tree predicts ${tree}, and naive Bayes predicts ${bayes}.`;
  return { summary, drawings };
}

function counts(now, { groups, most, title, positives, flagged }) {
  const { tn, fp, fn, tp } = now;
  const [totals, captions, longest] = [{}, [], Math.max(most, tn + fp, fn + tp, tn + fn, fp + tp)];
  groups.forEach(([name, cells], row) => {
    captions.push((totals[`${row} caption`] = `${name}: ${cells.join(" + ").toUpperCase()} = ${count(sum(cells.map((cell) => now[cell])))}`));
    let left = 0;
    for (const cell of cells) {
      const width = now[cell] / longest;
      totals[`${row} ${cell}`] = { line: [[[left, row], [left + width, row], [left + width, row + 0.45], [left, row + 0.45]]] };
      totals[`${row} ${cell} name`] = width > 0.065 ? { text: cell.toUpperCase(), x: left + width / 2 } : null;
      left += width;
    }
  });
  totals.description = `${title}. A bar chart shows ${captions.join("; ")}.`;
  const summary =
    tn + fp + fn + tp === 0
      ? "There are no cases at all, so every total is 0."
      : `Of ${count(tn + fp + fn + tp)} predictions, ${count(tn + tp)} ${verb(tn + tp)} correct and ${count(fp + fn)} ${verb(fp + fn)} wrong. ` +
        `The total of the bottom row, the actual positives (${positives}), is ${count(fn + tp)}. ` +
        `The total of the right column, the predicted positives (${flagged}), is ${count(fp + tp)}.`;
  return { summary, drawings: { matrix: matrix(now), totals } };
}

const f1Of = ({ precision, recall }) => (2 * precision * recall) / (precision + recall) || 0;

function means({ precision, recall }) {
  const [mean, f1, point] = [decimal((precision + recall) / 2), decimal(f1Of({ precision, recall })), { marks: [[recall, precision]] }];
  let verdict = `F1 is closer to the lower value, which is ${precision < recall ? "precision" : "recall"}.`;
  if (precision === recall) verdict = "The two means are equal, because precision and recall are equal.";
  if (precision + recall === 0) verdict = "There are no true positives, so 2TP / (2TP + FP + FN) gives 0.";
  return {
    summary: `With precision ${precision} and recall ${recall}, the arithmetic mean is ${mean} and F1 is ${f1}. ${verdict}`,
    drawings: { mean: { title: `Arithmetic mean = ${mean}`, point }, f1: { title: `F1 = ${f1}`, point } },
  };
}

function screened({ prevalence, recall, fpr }, people = 1000) {
  const sick = whole((people * prevalence) / 100);
  const [tp, fp] = [whole((sick * recall) / 100), whole(((people - sick) * fpr) / 100)];
  return { tp, fp, fn: sick - tp, tn: people - sick - fp };
}

function crowd(counts, { rows, columns }) {
  const parts = { left: `${count(counts.fn + counts.tn)} not flagged`, right: `${count(counts.tp + counts.fp)} flagged` };
  for (const [sick, healthy] of [["fn", "tn"], ["tp", "fp"]]) {
    const width = Math.max(1, Math.ceil((counts[sick] + counts[healthy]) / rows));
    for (const [cell, first] of [[sick, 0], [healthy, counts[sick]]]) {
      const strokes = []; // one along each diagonal
      for (let person = first; person < first + counts[cell]; person++) {
        const [x, y] = [(person % width) + (sick === "tp" ? columns - width : 0), Math.floor(person / width)];
        (strokes[x - y + rows] ??= [[x, y]])[1] = [x + 0.5, y + 0.5];
      }
      parts[cell] = counts[cell] ? { line: strokes.filter(Boolean) } : null;
    }
  }
  return parts;
}

function baseRate(values, facts) {
  const [now, exact, written] = [screened(values), screened(values, 1e6), Object.values(facts.formulas)];
  const sick = now.tp + now.fn;
  const moved = written.filter((each) => decimal(valueOf(each, now)) !== decimal(valueOf(each, exact)));
  const summary =
    `Of 1,000 people, ${count(sick)} ${verb(sick)} sick. The test gives ${countOf(now.tp, "true positive")} and ` +
    `${countOf(now.fp, "false positive")} (healthy people that are flagged). ${written.map((each) => state(each, now)).join(" ")}` +
    (moved.length ? ` Without rounding to whole people, ${moved.map((each) => `${each[0]} is ${decimal(valueOf(each, exact))}`).join(" and ")}.` : "");
  return { summary, drawings: { crowd: crowd(now, facts), matrix: matrix(now), ...formulas(facts.formulas, now) } };
}

function rarity({ negatives, threshold }, { each, auc, averages, curve, stops, ...facts }) {
  const [, tp, fp] = stops.find(([stop]) => stop === threshold);
  const now = { tp, fn: each - tp, fp: negatives * fp, tn: negatives * (each - fp) };
  const [average, prevalence] = [averages[negatives - 1], each / (each + negatives * each)];
  const trace = curve.map(([tps, fps]) => [tps / each, tps / (tps + negatives * fps)]);
  const pr = {
    title: `PR curve: AP ${average}`,
    curve: { line: [trace] },
    area: { line: [[[0, 0], ...trace, [1, 0]]] },
    baseline: { line: [[[0, prevalence], [1, prevalence]]] },
    "baseline label": { text: `baseline ${decimal(prevalence)}`, y: prevalence - 0.015 },
    point: { marks: tp + now.fp ? [[tp / each, tp / (tp + now.fp)]] : [] },
  };
  const summary =
    `With ${count(each)} simulated positives and ${count(negatives * each)} negatives, the prevalence is ` +
    `${percent(prevalence)}. The AUC is ${auc} and the average precision is ${average}. ` +
    `This threshold gives ${countOf(tp, "true positive")} and ${countOf(now.fp, "false positive")}. ${state(facts.formulas.precision, now)}`;
  return { summary, drawings: { roc: { point: { marks: [[fp / each, tp / each]] } }, pr, ...formulas(facts.formulas, now) } };
}

// ---- Their goals. Each says what is still missing, or nothing.

function onlyTheTree(values, facts) {
  const { knn, tree, naive_bayes } = classify(values, facts).scores;
  if (tree < 0.5) return "The decision tree predicts male here. Lower the bill depth.";
  if (knn >= 0.5 || naive_bayes >= 0.5) return "The decision tree predicts female here, but so does another model. Raise the body mass.";
}

function unlikeTheReport({ tn, fp, fn, tp }) {
  const [sick, flagged, errors, people] = [fn + tp, fp + tp, fp + fn, tn + fp + fn + tp];
  if (sick !== 20) return `The number of sick people is ${sick}, not 20. ${sick < 20 ? "Raise FN" : fn ? "Lower FN" : "Lower TP"}.`;
  if (flagged !== 30) return `The number of flagged people is ${flagged}, not 30. ${flagged < 30 ? "Raise" : "Lower"} FP.`;
  if (errors !== 16) return `The number of errors is ${errors}, not 16. ${errors < 16 ? "Lower" : "Raise"} TP, and then correct FN and FP.`;
  if (people !== 100) return `The number of people is ${people}, not 100. ${people < 100 ? "Raise" : "Lower"} TN.`;
}

function notFooled(values) {
  const [lower, higher] = values.precision <= values.recall ? ["precision", "recall"] : ["recall", "precision"];
  if (+fixed(values.precision + values.recall, 2) < 1.1) return `The arithmetic mean is below 0.55. Raise ${values[higher] < 1 ? higher : lower}.`;
  if (f1Of(values) > 0.2) return `The arithmetic mean is high enough, but F1 is above 0.2. Lower ${lower}.`;
}

function shortOfEven(values) {
  const [{ tp, fp }, exact] = [screened(values), screened(values, 1e6)];
  const advice = values.recall < 100 ? "Raise the recall." : "Lower the false positive rate.";
  if (values.prevalence !== 5) return "Set the prevalence to 5%.";
  if (tp === 0) return `This test finds no sick people. ${advice}`;
  if (tp < fp) return `With FP = ${fp} and TP = ${tp}, precision is below 0.5. ${advice}`;
  if (exact.tp < exact.fp) return `The picture rounds to whole people. Without rounding, precision is slightly below 0.5. ${advice}`;
  if (values.fpr < 5) return "Precision is at least 0.5, but you can accept more false positives. Raise the false positive rate.";
}

const FUNCTIONS = { learners, counts, means, baseRate, rarity, onlyTheTree, unlikeTheReport, notFooled, shortOfEven };

// ---- From a lab's parts to a frame, by altering the SVG that Python drew for each

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function drawn({ corners: [zero, one], parts, handles }, changes) {
  const unit = (axis) => one[axis] - zero[axis];
  const place = (point) => point.map((value, axis) => (zero[axis] + value * unit(axis)).toFixed(2)).join(" ");
  const shapes = Object.entries(parts).map(([name, { svg, at }]) => {
    const change = typeof changes[name] === "string" ? { text: changes[name] } : changes[name];
    if (!change) return change === null ? "" : svg;
    const shift = (whole, axis, old) => (axis in change ? ` ${axis}="${+old + (change[axis] - at[+(axis === "y")]) * unit(+(axis === "y"))}"` : whole);
    if (change.text) svg = svg.replace(/ ([xy])="([^"]*)"/g, shift).replace(/>.*</, () => `>${escaped(change.text)}<`);
    if (change.line) svg = svg.replace(/<path d="[^"z]*/, `<path d="${change.line.map((stroke) => `M${stroke.map(place).join("L")}`).join("")}`);
    const copies = (_, shape) => change.marks.map((point) => `<path d="M${place(point)}${shape}`).join("");
    return change.marks ? svg.replace(/(?:<path d="M[^m"]*(m[^>]*>))+/, copies) : svg;
  });
  return [...shapes, ...handles.flatMap((name) => changes[name].marks).map((point) => `<path class="edumetrics-grip" fill="none" d="M${place(point)}h0"/>`)].join("");
}

export function renderFrame({ renderer, facts, positions, panels, goal }, places) {
  const values = Object.fromEntries(Object.entries(positions).map(([name, all], at) => [name, all[places[at]]]));
  const [{ summary, drawings }, shortfall] = [FUNCTIONS[renderer](values, facts), goal && FUNCTIONS[goal.js_check](values, facts)];
  return {
    summary,
    goal: shortfall ? goal.missed.replace("{}", shortfall) : (goal?.reached ?? ""),
    panels: panels.map((panel) => {
      const { still = 0, description = panel.description, ...changes } = drawings[panel.name];
      return { still: panel.stills[still], moving: drawn(panel, changes), description: (changes.title ? `${changes.title}. ` : "") + description };
    }),
  };
}

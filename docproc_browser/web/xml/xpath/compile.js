// Turns an XPath 1.0 expression into a function of { node, position, size }. https://www.w3.org/TR/xpath-10/
import { rootOf } from "../../dom/traversal.js";
import { AXES, inDocumentOrder, placeOf } from "./axes.js";
import { FUNCTIONS } from "./functions.js";
import { NODE_TESTS, applyPredicates, axisStep, followSteps, nameTest, searchStep } from "./steps.js";
import { OPERATORS, toBoolean, toNodes, toNumber } from "./values.js";

const NAME = "[a-zA-Z_\\xc0-\\uffff][\\w.\\xb7-\\uffff-]*";
const TOKEN = new RegExp(
  `"[^"]*"|'[^']*'|\\d+\\.?\\d*|\\.\\d+|${NAME}(?::(?:${NAME}|\\*))?|//|::|\\.\\.|[!<>]=|\\S`,
  "g",
);
const NAME_TEST = /^[*a-zA-Z_\xc0-\uffff]/;
const LITERAL = /^["'][^]/;
const NUMBER = /^\.?\d/;
// From the loosest to the tightest.
const PRECEDENCE = [["or"], ["and"], ["=", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "div", "mod"]];

const anyNode = NODE_TESTS.node();

function combine(operator, left, right) {
  if (operator === "or") return (context) => toBoolean(left(context)) || toBoolean(right(context));
  if (operator === "and") return (context) => toBoolean(left(context)) && toBoolean(right(context));
  return (context) => OPERATORS[operator](left(context), right(context));
}

class Compiler {
  #text;
  #tokens;
  #position = 0;
  #resolvePrefix;
  constructor(text, resolvePrefix) {
    this.#text = text;
    this.#tokens = text.match(TOKEN) ?? [];
    this.#resolvePrefix = resolvePrefix;
  }
  compile() {
    const expression = this.#expression();
    this.#require(this.#peek() === "");
    return expression;
  }
  #peek(ahead = 0) {
    return this.#tokens[this.#position + ahead] ?? "";
  }
  #take() {
    return this.#tokens[this.#position++] ?? "";
  }
  #accept(token) {
    return this.#peek() === token && this.#take() === token;
  }
  #require(holds) {
    if (!holds) throw new DOMException(`'${this.#text}' is not a valid XPath expression`, "SyntaxError");
  }
  #expression(level = 0) {
    if (level === PRECEDENCE.length) return this.#unary();
    let left = this.#expression(level + 1);
    while (PRECEDENCE[level].includes(this.#peek())) left = combine(this.#take(), left, this.#expression(level + 1));
    return left;
  }
  #unary() {
    if (this.#accept("-")) {
      const operand = this.#unary();
      return (context) => -toNumber(operand(context));
    }
    const paths = [this.#path()];
    while (this.#accept("|")) paths.push(this.#path());
    return paths.length === 1
      ? paths[0]
      : (context) => inDocumentOrder(paths.flatMap((path) => toNodes(path(context))));
  }
  #path() {
    const steps = [];
    let start = this.#filtered();
    if (start === null && this.#peek()[0] === "/") {
      start = ({ node }) => [rootOf(placeOf(node))];
      const isRootAlone = !/^[.@]/.test(this.#peek(1)) && !NAME_TEST.test(this.#peek(1));
      if (isRootAlone && this.#accept("/")) return start;
    } else if (start === null) {
      start = ({ node }) => [node];
      steps.push(...this.#step(false));
    }
    while (this.#peek()[0] === "/") steps.push(...this.#step(this.#take() === "//"));
    return steps.length === 0 ? start : (context) => followSteps(toNodes(start(context)), steps);
  }
  /** Null where a location path starts instead. */
  #filtered() {
    const primary = this.#primary();
    const predicates = primary === null ? [] : this.#predicates();
    return predicates.length === 0 ? primary : (context) => applyPredicates(toNodes(primary(context)), predicates);
  }
  #primary() {
    const token = this.#peek();
    if (LITERAL.test(token) || NUMBER.test(token)) {
      const value = NUMBER.test(this.#take()) ? +token : token.slice(1, -1);
      return () => value;
    }
    if (!this.#accept("(")) return this.#peek(1) === "(" && token in FUNCTIONS ? this.#call() : null;
    const inner = this.#expression();
    this.#require(this.#accept(")"));
    return inner;
  }
  #call() {
    const [least, most, compute] = FUNCTIONS[this.#take()];
    const operands = [];
    this.#take();
    while (!this.#accept(")")) {
      this.#require(operands.length === 0 || this.#accept(","));
      operands.push(this.#expression());
    }
    this.#require(operands.length >= least && operands.length <= most);
    return (context) => compute(context, ...operands.map((operand) => operand(context)));
  }
  #predicates() {
    const predicates = [];
    while (this.#accept("[")) {
      predicates.push(this.#expression());
      this.#require(this.#accept("]"));
    }
    return predicates;
  }
  #axis() {
    if (this.#peek(1) !== "::") return this.#accept("@") ? "attribute" : "child";
    const axis = this.#take();
    this.#require(axis in AXES && this.#accept("::"));
    return axis;
  }
  /** One step, or two for one that follows //. */
  #step(isAtAnyDepth) {
    const descent = isAtAnyDepth ? [axisStep("descendant-or-self", anyNode)] : [];
    if (this.#peek()[0] === ".") return [...descent, axisStep(this.#take() === "." ? "self" : "parent", anyNode)];
    const axis = this.#axis();
    const token = this.#take();
    if (token in NODE_TESTS && this.#accept("(")) {
      const test = NODE_TESTS[token](LITERAL.test(this.#peek()) ? this.#take().slice(1, -1) : undefined);
      this.#require(this.#accept(")"));
      return [...descent, axisStep(axis, test, this.#predicates())];
    }
    this.#require(NAME_TEST.test(token));
    const [name, prefix] = token.split(":").reverse();
    const test = nameTest(axis, prefix === undefined ? null : this.#resolvePrefix(prefix), name);
    if (isAtAnyDepth && axis === "child") return [searchStep(name, test, this.#predicates())];
    return [...descent, axisStep(axis, test, this.#predicates())];
  }
}

/** `resolvePrefix` gives a prefix's namespace, or throws. */
export function compileXPath(text, resolvePrefix) {
  const evaluate = new Compiler(text, resolvePrefix).compile();
  return (node) => evaluate({ node, position: 1, size: 1 });
}

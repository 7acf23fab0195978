// Reads a number as people type one.

// Accepts 20/17, −6, 1e-4, 10^(-4), 2.7×10⁸, 2√2, 1½, 25%, w = 3, 5,765 and 0,25. Else it gives NaN.
globalThis.readNumber = (text) => {
  const plain = text
    .replace(/^.*[=≈<≤]/, "")
    .replace(/\.\s*$/, "")
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, "(0$1+$2)")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<![\d.,/^])(\d+) (\d+\/\d+)/g, "($1+$2)")
    .replace(/(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?!\d)/g, (whole) => whole.replace(/\D/g, ""))
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(/[−–]/g, "-")
    .replace(/\*\*/g, "^")
    .replace(/[×·x]/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace(/%/g, "/100")
    .replace(/sqrt/g, "√")
    .replace(/(?<=[\d)]) ?(?=[√(])/g, "*");
  const tokens = plain.match(/(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|\S/g) ?? [];
  const take = (sign) => tokens[0] === sign && tokens.shift();

  function sum() {
    let value = product();
    for (;;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }
  function product() {
    let value = signed();
    for (;;) {
      if (take("*")) value *= signed();
      else if (take("/")) value /= signed();
      else return value;
    }
  }
  function signed() {
    if (take("-")) return -signed();
    if (take("+")) return signed();
    const base = single();
    return take("^") ? base ** signed() : base;
  }
  function single() {
    if (take("√")) return Math.sqrt(single());
    if (!take("(")) return Number(tokens.shift());
    const value = sum();
    return take(")") ? value : Number.NaN;
  }

  const value = sum();
  return tokens.length ? Number.NaN : value;
};

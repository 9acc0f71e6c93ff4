// Builds an amount from chips. Reading what a person typed is the server's job.

export function typed(cents) {
  const style = { useGrouping: false, minimumFractionDigits: cents % 100 ? 2 : 0 };
  return (cents / 100).toLocaleString(document.documentElement.lang, style);
}

// NaN for text in any other form than `typed` gives, which is left alone rather than misread.
export function centsIn(input) {
  const plain = input.value.match(/^(\d*)(?:[.,](\d\d?))?$/);
  return plain ? plain[1] * 100 + Number((plain[2] ?? "").padEnd(2, "0")) : NaN;
}

export function addCents(input, cents) {
  const sum = centsIn(input) + cents;
  if (sum) input.value = typed(sum);
}

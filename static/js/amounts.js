// Builds an amount from chips. Reading what a person typed is the server's job.

export function typed(cents) {
  const style = { useGrouping: false, minimumFractionDigits: cents % 100 ? 2 : 0 };
  return (cents / 100).toLocaleString(document.documentElement.lang, style);
}

// Text in any other form than `typed` gives is left alone, rather than misread or lost.
export function addCents(input, cents) {
  const plain = input.value.match(/^(\d*)(?:[.,](\d\d?))?$/);
  if (plain) input.value = typed(plain[1] * 100 + Number((plain[2] ?? "").padEnd(2, "0")) + cents);
}

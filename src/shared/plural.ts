/** `1 photo`, `1,200 photos`. */
export function counted(count: number, noun = 'photo'): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

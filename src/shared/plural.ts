/** `1 photo`, `1,200 photos`. */
export function counted(count: number, noun = 'photo'): string {
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

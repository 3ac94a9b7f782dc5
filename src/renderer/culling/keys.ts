/** For the sheet of shortcuts. */
export const compareKeys: [label: string, keys: string][] = [
  ['Previous, next photo', 'Left Right'],
  ['Magnify all, or not', 'Z'],
  ['Magnify more, less', '= -'],
  ['Pan while magnified', 'Shift+Right'],
  ['Close', 'Escape'],
];

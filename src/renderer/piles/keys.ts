export const KEYS = {
  takeOut: 'X',
  name: 'Shift+T',
  accept: 'CmdOrCtrl+Enter',
  split: 'D',
  merge: 'J',
  previous: 'Alt+Up',
  next: 'Alt+Down',
};

/** For the sheet of shortcuts. */
export const pileKeys: [label: string, keys: string][] = [
  ['Previous, next pile', `${KEYS.previous} ${KEYS.next}`],
  ['From the name to the photos', 'Down'],
  ['Take the selection out', KEYS.takeOut],
  ['Name the pile', KEYS.name],
  ['Accept the suggested name', KEYS.accept],
  ['Split the pile', KEYS.split],
  ['Merge with another', KEYS.merge],
];

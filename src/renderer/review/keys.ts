export const KEYS = {
  yes: 'Y',
  no: 'N',
  skip: 'S',
  toggle: 'Space',
  toggleAll: 'CmdOrCtrl+A',
  open: 'Z',
  send: 'Enter',
  skipPage: 'Shift+Enter',
};

/** For the sheet of shortcuts. */
export const reviewPageKeys: [label: string, keys: string][] = [
  ['Yes, no or skip, and on to the next', `${KEYS.yes} ${KEYS.no} ${KEYS.skip}`],
  ['Tick, or not', KEYS.toggle],
  ['Tick all, or none', KEYS.toggleAll],
  ['View larger', KEYS.open],
  ['Answer the page', KEYS.send],
  ['Skip the page', KEYS.skipPage],
];

export const KEYS = { toggle: 'Space', keepOnly: 'Shift+Space', keepAll: 'K', trash: 'CmdOrCtrl+Enter' };

/** For the sheet of shortcuts. */
export const reviewKeys: [label: string, keys: string][] = [
  ['Previous, next group', 'Up Down'],
  ['Previous, next photo', 'Left Right'],
  ['Keep this photo, or not', KEYS.toggle],
  ['Keep only this photo', KEYS.keepOnly],
  ['Keep all', KEYS.keepAll],
  ['Move the rest to the trash', KEYS.trash],
];

export const KEYS = {
  name: 'N',
  merge: 'J',
  hide: 'H',
  reject: 'X',
  cover: 'C',
  review: 'Q',
};

/** For the sheet of shortcuts. */
export const peopleKeys: [label: string, keys: string][] = [
  ['Name the person, or these faces', KEYS.name],
  ['Merge the selected people', KEYS.merge],
  ['Hide them, or show them again', KEYS.hide],
  ['Not this person', KEYS.reject],
  ['Use this face as the cover', KEYS.cover],
  ['Is this the same person?', KEYS.review],
];

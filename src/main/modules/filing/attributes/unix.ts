import { constants } from 'node:os';
import { getAttribute, listAttributes, setAttribute } from '@napi-rs/xattr';
import type { AttributeStore } from './store.ts';

const { ENOTSUP, EOPNOTSUPP } = constants.errno;
/** Its errors have no code. */
const isUnsupported = ({ message }: Error) =>
  [ENOTSUP, EOPNOTSUPP].some((number) => message.includes(`(os error ${number})`));

export const store: AttributeStore = {
  list: (path) => listAttributes(path).catch((error) => (isUnsupported(error) ? [] : Promise.reject(error))),
  read: getAttribute,
  write: setAttribute,
  systemNotes:
    process.platform === 'darwin'
      ? /^com\.apple\.(quarantine|provenance|macl|lastuseddate|rootless|system\.|fileprovider\.)/
      : /^(?!user\.)|^user\.DOSATTRIB$/,
};

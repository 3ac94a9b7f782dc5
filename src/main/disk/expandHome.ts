import { homedir } from 'node:os';

/** For a path that the user types, where `~` is the home folder. */
export const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, homedir);

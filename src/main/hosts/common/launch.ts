// How the command line tells the desktop app what to open.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

export interface Launch {
  libraryFolder?: string;
  /** The real Node for the workers. An installed app brings its own. */
  nodePath?: string;
  folders: string[];
}

export function toLaunchArguments({ libraryFolder, nodePath, folders }: Required<Launch>): string[] {
  return [`--library=${libraryFolder}`, `--node=${nodePath}`, ...folders];
}

/** Chromium's own switches pass by unread. */
export function parseLaunchArguments(args: string[]): Launch {
  const options = { library: { type: 'string' }, node: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const path = (value: unknown) => (typeof value === 'string' ? resolve(value) : undefined);
  return {
    libraryFolder: path(values.library),
    nodePath: path(values.node),
    folders: positionals.map((text) => resolve(text)),
  };
}

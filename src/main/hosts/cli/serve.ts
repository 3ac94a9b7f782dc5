import { superviseEngine } from '../common/supervisor.ts';
import { startServer } from '../server/server.ts';

interface ServeOptions {
  libraryFolder: string;
  folders: string[];
  port: number;
  opensBrowser: boolean;
}

/** Serves the window until the process is told to stop. */
export async function serve({ libraryFolder, folders, port, opensBrowser }: ServeOptions): Promise<void> {
  const engine = superviseEngine({ libraryFolder });
  try {
    await engine.opened;
    for (const path of folders) await engine.call('folders.add', { path });
    const server = await startServer(engine, port);
    // The listeners stay: one Ctrl+C arrives again from npm and from the launcher, and must not cut the closing short.
    const stopped = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop));
    console.log(server.url);
    console.error('Tessera is running at that address. Press Ctrl+C to stop it.');
    // Without a browser to open, the printed address still stands.
    if (opensBrowser) import('open').then(({ default: open }) => open(server.singleUseUrl)).catch(() => {});
    await stopped;
    server.close();
  } finally {
    await engine.close();
  }
}

// The entry of the process that watches folders, which can take seconds to set up on a large tree.
// It runs as long as the app does, so it loads none of the workers' decoders.
import { watchFolders } from '../indexing/scanning/watch.ts';
import { serveJobs } from '../workers/serveJobs.ts';

serveJobs({ watchFolders });

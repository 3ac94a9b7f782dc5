import * as fc from 'fast-check';

// Every run tries the same cases. TESSERA_TEST_SEED tries others.
fc.configureGlobal({ seed: Number(process.env.TESSERA_TEST_SEED ?? 1) });

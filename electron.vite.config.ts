import { defineConfig } from 'electron-vite';

export default defineConfig({ main: { build: { rollupOptions: { input: { cli: 'src/main/cli/main.ts' } } } } });

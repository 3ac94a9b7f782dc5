// Run after changing the SVG. electron-builder makes each system's icons from the PNG.
import sharp from 'sharp';

await sharp('resources/icon.svg').resize(1024).png({ compressionLevel: 9 }).toFile('resources/icon.png');

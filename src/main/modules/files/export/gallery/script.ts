/** The gallery's viewer. It holds none of the user's text, and reads what it shows from the page. */
export const SCRIPT = `
const links = [...document.querySelectorAll('main a')];
const viewer = document.querySelector('dialog');
const part = (id) => document.getElementById(id);
const isVideo = (link) => 'video' in link.dataset;
const SWIPE_PIXELS = 50;
let shown = 0;

function show(index) {
  shown = (index + links.length) % links.length;
  const link = links[shown];
  const { src, alt } = link.querySelector('img');
  const media = isVideo(link)
    ? Object.assign(document.createElement('video'), { poster: src, controls: true, autoplay: true, playsInline: true })
    : Object.assign(new Image(), { alt });
  media.src = part('download').href = link.href;
  part('stage').replaceChildren(media);
  part('about').replaceChildren(link.nextElementSibling.content.cloneNode(true));
  part('position').textContent = shown + 1 + ' / ' + links.length;
  const next = links[shown + 1];
  if (next && !isVideo(next)) new Image().src = next.href;
}

for (const [index, link] of links.entries()) {
  link.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(index);
    viewer.showModal();
    history.pushState('viewer', '');
  });
}

part('previous').hidden = part('next').hidden = links.length < 2;
part('previous').addEventListener('click', () => show(shown - 1));
part('next').addEventListener('click', () => show(shown + 1));
part('close').addEventListener('click', () => viewer.close());
viewer.addEventListener('close', () => {
  if (viewer.open) return;
  part('stage').replaceChildren();
  links[shown].focus();
  if (history.state === 'viewer') history.back();
});
addEventListener('popstate', () => viewer.close());

addEventListener('keydown', ({ key, altKey, metaKey, target }) => {
  const index = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: -1 }[key];
  if (viewer.open && index !== undefined && !altKey && !metaKey && target.localName !== 'video') show(index);
});

let touchedAt;
part('stage').addEventListener('touchstart', ({ touches, target }) => {
  const isSwipe = touches.length === 1 && visualViewport.scale === 1 && target.localName !== 'video';
  touchedAt = isSwipe ? touches[0].clientX : undefined;
}, { passive: true });
part('stage').addEventListener('touchend', ({ changedTouches }) => {
  const moved = changedTouches[0].clientX - touchedAt;
  if (Math.abs(moved) > SWIPE_PIXELS) show(shown - Math.sign(moved));
});
`;

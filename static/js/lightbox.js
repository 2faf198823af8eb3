// A picture opens on the whole screen, where it can be pinched and dragged.

function openLightbox({ src, alt }) {
  const box = parseHtml(`<dialog class="lightbox" aria-label="Picture">
    <img draggable="false"><button type="button" class="button">Close</button></dialog>`);
  const picture = Object.assign(box.querySelector("img"), { src, alt });
  let view = { x: 0, y: 0, zoom: 1 };
  trackGestures(box, (step) => {
    const frame = box.getBoundingClientRect();
    const fit = Math.min(frame.width / picture.naturalWidth, frame.height / picture.naturalHeight);
    view = afterGesture(view, step, { width: picture.naturalWidth * fit, height: picture.naturalHeight * fit }, frame);
    picture.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
  });
  box.querySelector("button").onclick = () => box.close();
  box.onclose = () => box.remove();
  document.body.appendChild(box).showModal();
}

addEventListener("click", (event) => {
  const tapped = event.target.closest("[data-lightbox], .card-picture");
  if (!tapped || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openLightbox(tapped.querySelector("img") ?? tapped);
});

// A portrait is cropped here, and only the part that is kept leaves the device.

if (byId("portrait-form")) {
  const [form, crop] = [byId("portrait-form"), byId("portrait-crop")];
  const [canvas, slider] = [crop.querySelector("canvas"), crop.querySelector("input")];
  const STILL = { x: 0, y: 0, dx: 0, dy: 0, zoom: 1 };
  let photo, view;

  // The step is in the canvas's own pixels.
  function draw(step) {
    const cover = canvas.width / Math.min(photo.width, photo.height);
    const size = { width: photo.width * cover, height: photo.height * cover };
    view = afterGesture(view, step, size, canvas);
    slider.value = view.zoom;
    const [width, height] = [size.width * view.zoom, size.height * view.zoom];
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(photo, view.x + (canvas.width - width) / 2, view.y + (canvas.height - height) / 2, width, height);
  }

  async function choose(file) {
    const chosen = sizeRefusal(file) ? null : await createImageBitmap(file).catch(() => null);
    const unread = sizeRefusal(file) || "That could not be read as a PNG, JPEG, GIF or WebP picture.";
    showUploadRefusal(form, chosen ? "" : unread);
    if (!chosen) return;
    photo?.close();
    [photo, view, crop.hidden] = [chosen, STILL, false];
    draw(STILL);
  }

  trackGestures(canvas, ({ x, y, dx, dy, zoom }) => {
    const scale = canvas.width / canvas.clientWidth;
    draw({ x: x * scale, y: y * scale, dx: dx * scale, dy: dy * scale, zoom });
  });
  slider.addEventListener("input", () => draw({ ...STILL, zoom: slider.value / view.zoom }));
  form.addEventListener("reset", () => (crop.hidden = true));

  form.addEventListener("change", ({ target }) => {
    if (!target.files?.length) return;
    choose(target.files[0]);
    target.value = "";
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = fieldsWith(form, event.submitter);
    if (!body.has("remove") && !crop.hidden) body.set("picture", await new Promise((done) => canvas.toBlob(done)));
    if (await uploadPicture(form, body)) byId("portrait").hidePopover();
  });
}

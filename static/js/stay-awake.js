// A TV must not sleep. A wake lock is granted only over HTTPS or on this computer. Elsewhere a blank
// video plays, as a browser keeps its screen on for that.

let wakingVideo = null;

// Chromium counts only a video that fills much of the screen, Firefox only one with a sound track,
// and Safari only one that is neither muted nor marked to loop. The track is silence.
function makeWakingVideo() {
  const video = parseHtml(`<video class="waking" playsinline disableremoteplayback disablepictureinpicture aria-hidden="true">
    <source src="${commandForm.dataset.video}.webm" type="video/webm"><source src="${commandForm.dataset.video}.mp4" type="video/mp4"></video>`);
  video.muted = true;
  video.ontimeupdate = () => video.currentTime > video.duration / 2 && (video.currentTime = 0);
  video.onended = stayAwake;
  return document.body.appendChild(video);
}

// Both are lost whenever the tab is hidden.
async function stayAwake() {
  if (document.hidden) return wakingVideo?.pause();
  if (!wakingVideo && (await navigator.wakeLock?.request().catch(() => null))) return;
  wakingVideo ??= makeWakingVideo();
  await wakingVideo.play().catch(() => (wakingVideo.muted = true));
}

if (document.body.matches(".tv")) {
  document.addEventListener("visibilitychange", stayAwake);
  // Sound is allowed only after a tap or a key, and on some screens so is playing at all.
  for (const type of ["click", "keyup"]) {
    addEventListener(type, () => {
      if (!wakingVideo) return;
      wakingVideo.muted = false;
      stayAwake();
    });
  }
  stayAwake();
}

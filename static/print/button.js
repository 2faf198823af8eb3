// A page to print has a button for it, where scripts run.

const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());

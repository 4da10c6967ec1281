// Runs before the modules, in syntax that any browser reads, to say why one cannot run the page.

(function checkBrowser() {
  var missing = ["WebAssembly", "DecompressionStream", "BigInt64Array", "ResizeObserver"].filter(
    function isMissing(name) {
      return !Reflect.get(window, name);
    },
  );
  var panel = document.getElementById("failure");
  if (missing.length && panel) {
    document.body.setAttribute("data-state", "failed");
    panel.hidden = false;
    panel.textContent =
      "This browser cannot run Palmtop: it lacks MISSING. Update it, or use another.".replace(
        "MISSING",
        missing.join(", "),
      );
  }
})();

// Conveniences only: every page works without them.
document.querySelector("#tick-all")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = target.checked;
});

function closeMenus(apartFrom) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(apartFrom);
}

document.addEventListener("click", ({ target }) => closeMenus(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));

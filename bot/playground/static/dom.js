// Strings among the children become text nodes, so nothing here is ever read as HTML.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(className, label, onclick) {
  return element("button", { type: "button", className, onclick }, label);
}

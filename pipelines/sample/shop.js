async function showProducts() {
  const response = await fetch("/products.json");
  const list = document.getElementById("products");
  list.textContent = "";
  for (const product of await response.json()) {
    const link = document.createElement("a");
    link.href = `/tea/${product.id}`;
    link.textContent = product.name;
    const item = document.createElement("li");
    item.append(link, `, ${product.price}`);
    list.append(item);
  }
}

document.cookie = "currency=EUR; path=/";
document.getElementById("basket").addEventListener("click", () => {
  location.href = "/basket";
});
showProducts();

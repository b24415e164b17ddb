import intersect from "@alpinejs/intersect";
import Alpine from "alpinejs";

const read = async (name) => (await fetch(`/api/${name}.json`)).json();

Alpine.plugin(intersect);
Alpine.data("catalogue", () => ({
  products: [],
  search: "l",
  featured: "",
  get matches() {
    return this.products.filter(({ name }) => name.includes(this.search));
  },
  async init() {
    this.products = await read("products");
  },
  async feature(id) {
    this.featured = (await read(id)).description;
  },
}));
Alpine.start();

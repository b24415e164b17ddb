import { AsyncPipe, CurrencyPipe, DatePipe } from "@angular/common";
import { HttpClient } from "@angular/common/http";
import { Component, inject } from "@angular/core";
import { RouterLink } from "@angular/router";

@Component({
  imports: [AsyncPipe, CurrencyPipe, DatePipe, RouterLink],
  styles: "li { color: teal }",
  template: `
    @for (product of products | async; track product.id) {
      <li>
        <a [routerLink]="['/products', product.id]">{{ product.name }}</a>
        {{ product.price | currency: "EUR" }} since {{ product.added | date }}
      </li>
    } @empty {
      <p>Loading</p>
    }
    @defer (on viewport) {
      <a href="/delivery">Delivery times</a>
    } @placeholder {
      <p>More below</p>
    }
  `,
})
export class Catalogue {
  products = inject(HttpClient).get<{ id: string; name: string; price: number; added: string }[]>("/api/products.json");
}

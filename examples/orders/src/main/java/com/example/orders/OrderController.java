package com.example.orders;

import java.math.BigDecimal;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/orders/{id}")
@Transactional
class OrderController {
  private final Orders orders;

  OrderController(Orders orders) {
    this.orders = orders;
  }

  @PutMapping
  void place(@PathVariable UUID id, @RequestParam BigDecimal total) {
    if (orders.existsById(id)) {
      throw new ResponseStatusException(HttpStatus.CONFLICT);
    }
    orders.save(new Order(id, total));
  }

  /** The order is managed, so its event is published with no call to save. */
  @DeleteMapping
  void cancel(@PathVariable UUID id) {
    orders
        .findById(id)
        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND))
        .cancel();
  }
}

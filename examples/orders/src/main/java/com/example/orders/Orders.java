package com.example.orders;

import java.util.UUID;
import org.springframework.data.repository.CrudRepository;

interface Orders extends CrudRepository<Order, UUID> {}

package io.dotcompute.spring.shop;

import org.springframework.stereotype.Component;

@Component
class Mailer {}

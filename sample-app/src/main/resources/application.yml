spring:
  application:
    name: dotcompute-sample
  main:
    banner-mode: "off"
  mvc:
    formcontent:
      filter:
        # curl -d labels JSON as a form, and the filter would consume the body of such a PUT.
        enabled: false
  servlet:
    multipart:
      max-file-size: 200MB
      max-request-size: 201MB

server:
  tomcat:
    # Reads a refused upload to its end, so that the client sees the cause and not a broken connection.
    # A set of vectors may be larger than any limit that Tomcat takes here.
    max-swallow-size: -1

dotcompute:
  profiling:
    enabled: true

management:
  endpoints:
    web:
      exposure:
        include: health, opencl, metrics, prometheus
  endpoint:
    health:
      show-details: always
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState, opencl

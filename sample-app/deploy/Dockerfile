# This image has not been built or run by the project's tests. From the repository's root:
#   mvn -Dquick -DskipTests -pl sample-app -am package
#   docker build -t dotcompute-sample -f sample-app/deploy/Dockerfile sample-app/target
#   docker run --gpus all -p 8080:8080 dotcompute-sample
FROM eclipse-temurin:17-jre

# NVIDIA's container runtime mounts the driver's library, but neither the loader nor the file that names the library.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ocl-icd-libopencl1 \
 && rm -rf /var/lib/apt/lists/* \
 && mkdir -p /etc/OpenCL/vendors \
 && echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd \
 && useradd --uid 10001 --create-home sample
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

COPY sample-app.jar /opt/sample-app.jar
USER 10001
EXPOSE 8080
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-jar", "/opt/sample-app.jar"]

package io.dotcompute.spring.autoconfigure;

import static io.dotcompute.spring.internal.DeclaredRuntimes.beanName;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.ComputeClient;
import io.dotcompute.spring.internal.ApplicationTypes;
import io.dotcompute.spring.internal.DeclaredRuntimes;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;

/** Defines the beans of {@code dotcompute.devices}, {@code dotcompute.groups} and {@link ComputeClient} interfaces. */
final class DeclaredBeansRegistrar implements ImportBeanDefinitionRegistrar {
    private final Environment environment;
    private final ResourceLoader resources;
    private final ListableBeanFactory beans;

    DeclaredBeansRegistrar(Environment environment, ResourceLoader resources, BeanFactory beans) {
        this.environment = environment;
        this.resources = resources;
        this.beans = (ListableBeanFactory) beans;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
        DeclaredRuntimes declared = new DeclaredRuntimes(environment);
        for (String name : declared.devices()) {
            Qualified qualified = new Qualified(registry, name, RuntimeParts.BEAN);
            Object device = qualified.define(Device.class, "device", name);
            Object context = qualified.define(Context.class, "context", name, device);
            Object queues = qualified.define(StreamPool.class, "streamPool", name, context);
            Object memory = qualified.define(MemoryPoolManager.class, "memoryPool", name, context);
            Object compiler = qualified.define(OpenCLCompiler.class, "compiler", queues, memory);
            Object runtime = qualified.define(ComputeRuntime.class, "runtime", name, queues, memory, compiler);
            qualified.define(Algorithms.class, "algorithms", runtime);
        }
        for (String name : declared.groups().keySet()) {
            Object group = new Qualified(registry, name, RuntimeUsers.BEAN)
                    .define(ComputeRuntime.class, "group", beanName(name, ComputeRuntime.class), name);
            new Qualified(registry, name, RuntimeParts.BEAN).define(Algorithms.class, "algorithms", group);
        }
        for (Class<?> type : ApplicationTypes.annotatedWith(ComputeClient.class, beans, environment, resources)) {
            if (!type.isInterface()) {
                throw new IllegalStateException(
                        "@ComputeClient belongs on an interface, but " + type.getName() + " is a class");
            }
            if (beans.getBeanNamesForType(type, true, false).length == 0) {
                registry.registerBeanDefinition(
                        type.getName(), definition(type, RuntimeUsers.BEAN, "client", type.getName(), type));
            }
        }
    }

    private static RootBeanDefinition definition(Class<?> type, String factory, String method, Object... arguments) {
        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setTargetType(type);
        definition.setFactoryBeanName(factory);
        definition.setUniqueFactoryMethodName(method);
        for (int at = 0; at < arguments.length; at++) {
            definition.getConstructorArgumentValues().addIndexedArgumentValue(at, arguments[at]);
        }
        return definition;
    }

    /** Defines beans that only {@code @Qualifier(name)} and collections receive. */
    private record Qualified(BeanDefinitionRegistry registry, String name, String factory) {
        RuntimeBeanReference define(Class<?> type, String method, Object... arguments) {
            String beanName = beanName(name, type);
            if (!registry.containsBeanDefinition(beanName)) {
                RootBeanDefinition definition = definition(type, factory, method, arguments);
                definition.setFallback(true);
                definition.setLazyInit(type != ComputeRuntime.class);
                definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, name));
                registry.registerBeanDefinition(beanName, definition);
            }
            return new RuntimeBeanReference(beanName);
        }
    }
}

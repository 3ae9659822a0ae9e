package io.paystream.api.http;

import io.paystream.core.common.TemporaryFile;
import io.paystream.core.idempotency.Answer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurationSupport;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Lets controllers take a {@link Call} and return an {@link Answer}. */
@Configuration(proxyBeanMethods = false)
class WebConfiguration extends WebMvcConfigurationSupport {
    private final Clock clock;
    private final Problems problems;

    WebConfiguration(Clock clock, Problems problems) {
        this.clock = clock;
        this.problems = problems;
    }

    @Override
    protected RequestMappingHandlerMapping createRequestMappingHandlerMapping() {
        return new IndexedRoutes();
    }

    @Override
    protected void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new CallResolver(clock));
    }

    @Override
    protected void addInterceptors(InterceptorRegistry interceptors) {
        interceptors.addInterceptor(new RoleCheck());
    }

    @Override
    protected void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        handlers.add(new AnswerWriter());
    }

    @Override
    protected void configureHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
        resolvers.add(problems);
    }

    private record CallResolver(Clock clock) implements HandlerMethodArgumentResolver {
        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Call.class;
        }

        @Override
        public Call resolveArgument(
                MethodParameter parameter,
                @Nullable ModelAndViewContainer model,
                NativeWebRequest web,
                @Nullable WebDataBinderFactory binders) {
            HttpServletRequest request = Objects.requireNonNull(web.getNativeRequest(HttpServletRequest.class));

            Path spool = null;
            if (parameter.hasMethodAnnotation(TakesFile.class)) {
                var file = TemporaryFile.create();
                RequestContextHolder.currentRequestAttributes()
                        .registerDestructionCallback("spool", file::close, RequestAttributes.SCOPE_REQUEST);
                spool = file.path();
            }
            var call = new Call(request, KeyFilter.signedIn(), clock, spool);
            request.setAttribute(Call.class.getName(), call);
            return call;
        }
    }

    private record AnswerWriter() implements HandlerMethodReturnValueHandler {
        @Override
        public boolean supportsReturnType(MethodParameter returnType) {
            return returnType.getParameterType() == Answer.class;
        }

        @Override
        public void handleReturnValue(
                @Nullable Object answer, MethodParameter type, ModelAndViewContainer model, NativeWebRequest web)
                throws IOException {
            model.setRequestHandled(true);
            Responses.write(Objects.requireNonNull(web.getNativeResponse(HttpServletResponse.class)), (Answer)
                    Objects.requireNonNull(answer));
        }
    }
}
